// Abstract interpretation (Cousot and Cousot): bounds grow until no move leaves them, an end that
// keeps growing jumps to its declared limit, and then the moves narrow them again.
#include "emit/bounds.hpp"

#include <utility>

#include "emit/order.hpp"

namespace whowins::emit {
namespace {

using Bounds = std::vector<Shape>;

Bounds declared_bounds(const Model& model, Facts facts) {
  Bounds bounds;
  for (const Declaration& coordinate : model.rules.coordinates) {
    facts.declare(coordinate, bounds.emplace_back(facts.shape(coordinate)));
  }
  return bounds;
}

void take_in(Bounds& bounds, const std::vector<Expr>& position, Facts& facts,
             const Bounds& limits) {
  const bool is_first = bounds.empty();
  for (std::size_t i = 0; i < limits.size(); ++i) {
    Shape shape = meet(facts.shape(position[i]), limits[i]);
    shape.origin = nullptr;
    // An empty range is of something that cannot happen, so any other will do.
    shape.numbers.high = std::max(shape.numbers.low, shape.numbers.high);
    if (is_first) bounds.push_back(shape);
    bounds[i] = hull(bounds[i], shape);
  }
}

void jump_if_growing(Range& now, const Range& before, const Range& limit) {
  if (now.low < before.low) now.low = std::min(now.low, limit.low);
  if (now.high > before.high) now.high = std::max(now.high, limit.high);
}

/// Of the start, and at least 1.
Integer most_parts(const Model& model, Facts facts) {
  if (!model.rules.start) return 1;
  const rules::MoveRule& start = *model.rules.start;
  Integer rounds = 1;
  for (const Clause& clause : start.clauses) {
    if (is_loop(clause)) rounds *= facts.shape(clause.expr).lengths[0].high;
    facts.enter(clause);
  }
  Integer each = start.counts.empty() ? std::ssize(start.parts) : 0;
  for (const Expr& count : start.counts) each += std::max<Integer>(facts.range(count).high, 0);
  return std::max<Integer>(rounds * each, 1);
}

}  // namespace

Range Step::change(const Declaration& coordinate, std::size_t index) {
  const Expr& next = (*target)[index];
  return facts.range(coordinate.is_list() ? minus(length_of(next), length_of(name_of(coordinate)))
                                          : minus(next, name_of(coordinate)));
}

std::vector<Step> steps_of(const Model& model, const Facts& input, const Bounds& bounds) {
  const rules::Rules& rules = model.rules;
  std::vector<Step> steps;
  for (int player = 1; player <= (rules.has_player ? 2 : 1); ++player) {
    Facts here = model.at_position(input, bounds);
    if (rules.has_player) {
      here.assume(op_of(Op::equal, {name_of(rules.coordinates.back()), rules::number(player)}));
    }
    here = model.in_play(here);
    for (const rules::MoveRule& move : rules.moves) {
      Facts facts = here;
      for (const Clause& clause : move.clauses) facts.enter(clause);
      if (facts.is_impossible()) continue;
      for (const std::vector<Expr>& part : move.parts) steps.push_back({facts, &move, &part});
    }
  }
  return steps;
}

Bounds asked_bounds(const Model& model, const Facts& input) {
  const Bounds limits = declared_bounds(model, input);
  Bounds bounds;
  if (const auto& start = model.rules.start) {
    Facts facts = input;
    for (const Clause& clause : start->clauses) facts.enter(clause);
    for (const std::vector<Expr>& part : start->parts) take_in(bounds, part, facts, limits);
  }
  const auto note = [&](const Expr& node, Facts& facts) {
    if (is_result(node->op) && !node->operands.empty())
      take_in(bounds, node->operands, facts, limits);
  };
  for (const rules::Output& output : model.problem.outputs) {
    Facts facts = input;
    for (const Clause& clause : output.clauses) {
      facts.walk(clause.expr, note);
      facts.enter(clause);
    }
    for (const Expr& value : output.values) facts.walk(value, note);
  }
  return bounds.empty() ? limits : bounds;
}

Bounds closed_bounds(const Model& model, const Facts& input) {
  Bounds limits = declared_bounds(model, input);
  const Bounds asked = asked_bounds(model, input);
  const auto after_a_move = [&](const Bounds& from, Bounds to) {
    for (Step& step : steps_of(model, input, from)) take_in(to, *step.target, step.facts, limits);
    return to;
  };
  constexpr int patient_rounds = 2;
  constexpr int most_rounds = 40;
  Bounds bounds = asked;
  for (int round = 0;; ++round) {
    Bounds next = after_a_move(bounds, bounds);
    if (next == bounds) break;
    if (round == most_rounds) return limits;
    for (std::size_t i = 0; round >= patient_rounds && i < next.size(); ++i) {
      jump_if_growing(next[i].numbers, bounds[i].numbers, limits[i].numbers);
      for (std::size_t level = 0; level < next[i].lengths.size(); ++level) {
        jump_if_growing(next[i].lengths[level], bounds[i].lengths[level], limits[i].lengths[level]);
      }
    }
    bounds = std::move(next);
  }
  for (int round = 0; round < patient_rounds; ++round) {
    const Bounds next = after_a_move(bounds, asked);
    for (std::size_t i = 0; i < next.size(); ++i) bounds[i] = meet(bounds[i], next[i]);
  }
  return bounds;
}

void bound_play(Model& model, Budget& budget) {
  const Facts input = model.about_input(budget);
  const std::vector<Declaration>& coordinates = model.rules.coordinates;
  std::vector<Step> steps = steps_of(model, input, model.closed);
  // A program numbers its positions in 32 bits.
  model.longest_play = std::min(longest_play_of(model, steps), Range::of_bits(32).high);
  const auto over_a_play = [&](const Range& each) {
    return range_of(Op::multiply, each, {0, model.longest_play + 1});
  };
  model.reached = model.closed;
  const Bounds asked = asked_bounds(model, input);
  for (std::size_t i = 0; i < coordinates.size(); ++i) {
    Range change;
    for (Step& step : steps) change = hull(change, step.change(coordinates[i], i));
    const Range drift = over_a_play(change);
    const bool is_list = coordinates[i].is_list();
    const Range& first = is_list ? asked[i].lengths[0] : asked[i].numbers;
    Range& range = is_list ? model.reached[i].lengths[0] : model.reached[i].numbers;
    range = meet(range, {first.low + drift.low, first.high + drift.high});
  }
  Integer gain;
  Integer last;
  for (Step& step : steps_of(model, input, model.reached)) {
    if (step.move->gain) gain = std::max(gain, step.facts.range(step.move->gain).magnitude());
  }
  Facts here = model.at_position(input, model.reached);
  for (const rules::Ending& ending : model.rules.endings) {
    if (ending.score)
      last = std::max(last, here.given(ending.condition).range(ending.score).magnitude());
  }
  const Integer most = (over_a_play({0, gain}).high + last) * most_parts(model, input);
  model.score = {-most, most};
}

Expr outer_end(const Model& model, const Expr& end, bool is_high) {
  if (!end || model.is_fixed(end)) return end;
  const std::vector<Expr>& operands = end->operands;
  if (end->op == Op::variable) {
    const auto name = std::ranges::find(model.rules.coordinates, end->slot, &Declaration::slot);
    if (name == model.rules.coordinates.end()) return nullptr;
    return outer_end(model, is_high ? name->highest : name->lowest, is_high);
  }
  const bool is_scaled = (end->op == Op::divide || end->op == Op::multiply) &&
                         std::ranges::any_of(operands, [&](const Expr& operand) {
                           return rules::is_number(operand) && operand->value > 0 &&
                                  (end->op == Op::multiply || operand == operands[1]);
                         });
  if (!is_scaled && end->op != Op::add && end->op != Op::subtract && end->op != Op::min &&
      end->op != Op::max) {
    return nullptr;
  }
  const Expr a = outer_end(model, operands[0], is_high);
  const Expr b = outer_end(model, operands[1], is_high != (end->op == Op::subtract));
  return a && b ? op_of(end->op, {a, b}) : nullptr;
}

}  // namespace whowins::emit
