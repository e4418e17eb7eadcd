// The meaning of the statements. That of expressions is in evaluate.cpp.
#include "rules/evaluator.hpp"

#include <algorithm>
#include <utility>

namespace whowins::rules {

Evaluator::Evaluator(const Rules& rules, Budget& budget)
    : rules_(rules),
      budget_(budget),
      variables_(rules.variable_names.size()),
      spare_variables_(variables_) {}

void Evaluator::set(Slot slot, const Datum& value) {
  variables_[slot] = value;
  spare_variables_[slot] = value;
}

void Evaluator::stand_at(const Position& position) {
  budget_.add_steps(
      std::max<std::int64_t>(std::ssize(position) - std::int64_t{max_coordinates}, 0));
  std::span<const Integer> rest = position;
  for (coordinates_set_ = 0; !rest.empty(); ++coordinates_set_) {
    const Declaration& coordinate = rules_.coordinates[coordinates_set_];
    variables_[coordinate.slot] = whowins::unpack(rest, coordinate.depth());
  }
}

Integer Evaluator::value(const Expr& expr, const Position& position) {
  stand_at(position);
  return evaluate(*expr);
}

Datum Evaluator::datum(const Expr& expr, const Position& position) {
  stand_at(position);
  return evaluate_any(*expr);
}

void Evaluator::for_each_choice(const std::vector<Clause>& clauses, FunctionRef<Next()> body) {
  stand_at({});
  run_clauses(clauses, 0, body);
}

Extent Evaluator::extent_of(const Declaration& declared) {
  return {declared, [&](const Expr& end) { return std::optional(evaluate(*end)); }};
}

std::optional<std::size_t> Evaluator::first_out_of_range(const Position& position) {
  stand_at(position);
  return first_misfit(coordinates_set_);
}

std::optional<std::size_t> Evaluator::first_misfit(std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    const Declaration& coordinate = rules_.coordinates[i];
    const Datum& value = variables_[coordinate.slot];
    if (coordinate.is_list() || coordinate.is_text) {
      budget_.tick(2 * value.weight());
      if (!extent_of(coordinate).allows(value)) return i;
      if (coordinate.is_sorted && !std::ranges::is_sorted(value.items())) return i;
    } else if ((coordinate.lowest && value.number() < evaluate(*coordinate.lowest)) ||
               (coordinate.highest && value.number() > evaluate(*coordinate.highest))) {
      return i;
    }
  }
  return std::nullopt;
}

std::optional<Outcome> Evaluator::ending(const Position& position) {
  stand_at(position);
  for (const Ending& ending : rules_.endings) {
    if (!holds(ending.condition)) continue;
    return ending.score ? outcome_by_sign(final_score_ = evaluate(*ending.score)) : ending.outcome;
  }
  return std::nullopt;
}

void Evaluator::for_each_move(const Position& position, MoveVisitor visit) {
  Next next = Next::proceed;
  for (const MoveRule& rule : rules_.moves) {
    for_each_target(rule, position, [&](const Parts& parts, bool is_move) {
      return next = is_move ? visit(parts) : Next::proceed;
    });
    if (next == Next::stop) return;
  }
}

void Evaluator::for_each_target(const MoveRule& rule, const Position& position,
                                FunctionRef<Next(const Parts&, bool in_range)> visit) {
  stand_at(position);
  run_clauses(rule.clauses, 0, [&] {
    part_count_ = 0;
    has_cancelled_ = false;
    bool is_move = true;
    for (std::size_t part = 0; part < rule.parts.size(); ++part) {
      const Integer count = rule.counts.empty() ? 1 : evaluate(*rule.counts[part]);
      if (count < 0) fail(*rule.counts[part], "a part cannot be left a negative number of times");
      if (count > 0) is_move = add_part(rule.parts[part], count, is_move);
    }
    parts_.resize(part_count_);
    gain_ = is_move && rule.gain ? evaluate(*rule.gain) : 0;
    return visit(parts_, is_move);
  });
}

bool Evaluator::add_part(const std::vector<Expr>& target, const Integer& count, bool may_be_move) {
  const std::int64_t copies = count <= copies_kept_ ? count.word() : 2 - (count % 2).word();
  has_cancelled_ |= count != copies;
  const std::size_t first = part_count_;
  part_count_ += static_cast<std::size_t>(copies);
  if (parts_.size() < part_count_) parts_.resize(part_count_);
  parts_[first].clear();
  for (std::size_t i = 0; i < target.size(); ++i) {
    const Declaration& coordinate = rules_.coordinates[i];
    Datum& value = spare_variables_[coordinate.slot] = evaluate_any(*target[i]);
    if (coordinate.is_sorted) value = in_order(value);
    whowins::pack(value, parts_[first]);
  }
  for (std::size_t copy = first + 1; copy < part_count_; ++copy) parts_[copy] = parts_[first];
  if (!may_be_move) return false;
  variables_.swap(spare_variables_);
  const bool is_move = !first_misfit(target.size());
  variables_.swap(spare_variables_);
  return is_move;
}

}  // namespace whowins::rules
