// If a target is `x + d`, where `d` comes from the move's loops alone, the source is `y - d`. The
// loops are run at the target, as widely as they could run anywhere, and every condition is then
// tested at the source.
#include "emit/inverse.hpp"

#include "emit/linear.hpp"
#include "emit/rewrite.hpp"

namespace whowins::emit {
namespace {

class Inverter {
 public:
  Inverter(const Model& model, const Grid& grid, rules::MoveRule move, Facts input)
      : model_(model), grid_(grid), move_(std::move(move)), input_(std::move(input)) {}

  std::optional<rules::MoveRule> run() {
    const rules::Substitution lets = lets_of(move_.clauses);
    std::erase_if(move_.clauses, [&](const Clause& clause) {
      return clause.kind == Clause::Kind::binding && lets.contains(clause.slot);
    });
    move_.change_expressions([&](const Expr& expr) { return substitute(expr, lets); });
    for (std::size_t i = 0; i < coordinates_.size(); ++i) count_from_the_source(i);
    for (std::size_t i = 0; i < coordinates_.size(); ++i) {
      if (!find_source(i)) return std::nullopt;
    }
    rules::MoveRule inverse{move_.place, {{}}, {}};
    if (!widen_loops(inverse.clauses)) return std::nullopt;
    for (std::size_t i = 0; i < coordinates_.size(); ++i) {
      const Expr& source = inverse.parts[0].emplace_back(sources_[coordinates_[i].slot]);
      inverse.clauses.push_back(only_if(at_most(grid_.variable(i, false), source)));
      inverse.clauses.push_back(only_if(at_most(source, grid_.variable(i, true))));
    }
    for (const Declaration& name : coordinates_) {
      if (name.lowest) inverse.clauses.push_back(at_source(at_most(name.lowest, name_of(name))));
      if (name.highest) inverse.clauses.push_back(at_source(at_most(name_of(name), name.highest)));
    }
    for (const Expr& test : tests_) inverse.clauses.push_back(at_source(test));
    Facts facts = grid_.inside(model_.at_position(input_, model_.closed));
    std::erase_if(inverse.clauses, [&](const Clause& clause) {
      const bool is_idle = !is_loop(clause) && is_implied(clause.expr, facts);
      facts.enter(clause);
      return is_idle;
    });
    return inverse;
  }

 private:
  [[nodiscard]] Clause at_source(const Expr& test) const {
    return only_if(collected(substitute(test, sources_)));
  }

  /// Turns `(j) for j in a..b` into `(x + j) for j in a - x..b - x`, or its mirror image.
  void count_from_the_source(std::size_t i) {
    const Expr own = name_of(coordinates_[i]);
    const Expr target = move_.parts[0][i];
    for (std::size_t place = 0; place < move_.clauses.size() && !mentions(target, own->slot);
         ++place) {
      const Clause loop = move_.clauses[place];
      if (!is_loop(loop) || loop.expr->op != Op::range || !is_number(loop.expr->operands[2], 1) ||
          factor_of(target, loop.slot) != Integer(1)) {
        continue;
      }
      const std::vector<Expr>& ends = loop.expr->operands;
      const bool goes_down = mentions(ends[1], own->slot) && !mentions(ends[0], own->slot);
      const Expr value = op_of(goes_down ? Op::subtract : Op::add, {own, name_of(loop)});
      move_.change_expressions(
          [&](const Expr& expr) { return collected(substitute(expr, {{loop.slot, value}})); });
      const auto end = [&](std::size_t which) {
        return collected(goes_down ? minus(own, ends[1 - which]) : minus(ends[which], own));
      };
      move_.clauses[place].expr = op_of(Op::range, {end(0), end(1), ends[2]});
      return;
    }
  }

  bool find_source(std::size_t i) {
    const Declaration& coordinate = coordinates_[i];
    const Expr own = name_of(coordinate);
    const Expr& target = move_.parts[0][i];
    if (!coordinate.alphabet.empty()) return false;
    const auto shift_in = [&](const Expr& sum) -> Expr {
      const Expr rest = without_term(sum, own->slot);
      return mentions_any(rest, position_) ? nullptr : rest;
    };
    if (const std::optional<Integer> factor = factor_of(target, own->slot)) {
      if (abs(*factor) != 1 || !shift_in(target)) return false;
      sources_[own->slot] = scaled(*factor, minus(own, shift_in(target)));
      return true;
    }
    // A ring: `(x + d) % n + lowest`, where x has n values.
    const LinearForm sum(target);
    if (sum.terms().size() != 1 || sum.terms()[0].second != 1 ||
        sum.terms()[0].first->op != Op::remainder || !coordinate.lowest || !coordinate.highest ||
        !is_number(collected(minus(coordinate.lowest, rules::number(sum.constant()))), 0)) {
      return false;
    }
    const std::vector<Expr>& ring = sum.terms()[0].first->operands;
    const Expr spare = minus(ring[1], minus(coordinate.highest, coordinate.lowest));
    if (factor_of(ring[0], own->slot) != Integer(1) || !shift_in(ring[0]) ||
        !model_.is_fixed(ring[1]) || !is_number(collected(spare), 1)) {
      return false;
    }
    const Expr back = minus(minus(own, shift_in(ring[0])), rules::number(2 * sum.constant()));
    sources_[own->slot] =
        collected(op_of(Op::add, {op_of(Op::remainder, {back, ring[1]}), coordinate.lowest}));
    return true;
  }

  bool widen_loops(std::vector<Clause>& loops) {
    // Where a coordinate's source needs no loop, the loops may use it.
    std::set<Slot> unknown;
    for (const auto& [slot, source] : sources_) {
      const auto is_used = [&](const Clause& clause) {
        return is_loop(clause) && mentions(source, clause.slot);
      };
      if (std::ranges::any_of(move_.clauses, is_used)) unknown.insert(slot);
    }
    Facts forward = model_.at_position(input_, model_.closed);
    for (const Clause& clause : move_.clauses) {
      if (clause.kind == Clause::Kind::binding) return false;
      const auto is_settled = [&](Slot slot) {
        return position_.contains(slot) || model_.is_input(slot);
      };
      if (!is_loop(clause)) {
        const bool is_early = !mentions_any(clause.expr, unknown) &&
                              std::ranges::all_of(free_names(clause.expr), is_settled);
        is_early ? loops.push_back(at_source(clause.expr)) : tests_.push_back(clause.expr);
        continue;
      }
      forward.enter(clause);
      rules::Node source = *clause.expr;
      const bool has_ends = source.op == Op::primes || source.op == Op::range;
      for (std::size_t end = 0; has_ends && end < 2; ++end) {
        Expr& own = source.operands[end];
        if (!mentions_any(own, unknown) ||
            (end == 0 && source.op == Op::range && !is_number(source.operands[2], 1)))
          continue;
        tests_.push_back(end == 0 ? at_most(own, name_of(clause)) : at_most(name_of(clause), own));
        const Range range = forward.range(name_of(clause));
        own = rules::number(end == 0 ? range.low : range.high);
      }
      const Expr widened = rules::make(std::move(source));
      if (mentions_any(widened, unknown)) return false;
      loops.push_back({clause.kind, clause.slot, at_source(widened).expr});
    }
    return true;
  }

  const Model& model_;
  const Grid& grid_;
  rules::MoveRule move_;
  Facts input_;
  const std::vector<Declaration>& coordinates_ = model_.rules.coordinates;
  std::set<Slot> position_ = model_.coordinate_slots();
  rules::Substitution sources_;
  std::vector<Expr> tests_;  // Over the source.
};

}  // namespace

std::optional<std::vector<rules::MoveRule>> inverse_moves(const Model& model, const Grid& grid,
                                                          Budget& budget) {
  if (model.rules.has_splits() || !grid.is_possible()) return std::nullopt;
  const Facts input = model.about_input(budget);
  Writer writer(model, input);
  writer.stand_at_position(model.at_position(input, model.closed));
  grid.enter(writer);
  std::vector<rules::MoveRule> moves;
  for (const rules::MoveRule& move : model.rules.moves) {
    std::optional<rules::MoveRule> inverse = Inverter(model, grid, move, input).run();
    if (!inverse) return std::nullopt;
    writer.clauses(inverse->clauses, [&] { return writer.values(inverse->parts[0]); });
    moves.push_back(std::move(*inverse));
  }
  return writer.failures == 0 ? std::optional(moves) : std::nullopt;
}

}  // namespace whowins::emit
