// Such places are found one variable at a time: by putting in each number of the text, and by
// bisecting each of its comparisons. Tested in tests/proof/audit_test.cpp.

#include "proof/landmarks.hpp"

#include <algorithm>

#include "rules/evaluator.hpp"

namespace whowins::proof {

void Landmarks::read(const rules::Expr& expr) {
  if (!expr) return;
  const std::vector<rules::Declaration>& names = subject_.over_states().coordinates;
  const auto is_name = [](const rules::Node& node) { return node.op == rules::Op::variable; };
  const auto is_local = [&](const rules::Node& node) {
    return is_name(node) && std::ranges::count(names, node.slot, &rules::Declaration::slot) == 0;
  };
  if ((rules::is_number(expr) || rules::is_arithmetic(expr->op)) && !any_node(expr, is_name)) {
    if (const auto value = value_at(expr, {})) numbers_.insert({*value, -*value});
    return;
  }
  if (rules::is_comparison(expr->op) && !any_node(expr, is_local)) {
    tests_.push_back(rules::make(rules::Op::less, expr->operands));
    tests_.push_back(rules::make(rules::Op::greater, expr->operands));
  }
  for (const rules::Expr& operand : expr->operands) read(operand);
  for (const rules::Clause& clause : expr->clauses) read(clause.expr);
}

void Landmarks::read_rules() {
  const rules::Rules& game = subject_.over_states();
  for (const rules::Declaration& declared : game.coordinates) {
    for (const rules::Expr& end : {declared.lowest, declared.highest}) read(end);
  }
  for (const rules::Ending& ending : game.endings) read(ending.condition);
  for (const rules::MoveRule& move : game.moves) {
    for (const rules::Clause& clause : move.clauses) read(clause.expr);
    for (const std::vector<rules::Expr>& part : move.parts) {
      for (const rules::Expr& coordinate : part) read(coordinate);
    }
  }
}

void Landmarks::for_each_near(const check::State& from, std::size_t variable,
                              FunctionRef<void(const check::State&)> visit) {
  const rules::Slot slot = subject_.over_states().coordinates[variable].slot;
  for (const rules::Expr& test : tests_) {
    if (!mentions(test, slot)) continue;
    for (const int sign : {1, -1}) {
      if (const auto turn = turn_of(test, from, variable, sign)) visit(*turn);
    }
  }
  check::State state = from;
  for (const Integer& number : numbers_) {
    state[variable] = number;
    visit(state);
  }
}

std::optional<check::State> Landmarks::turn_of(const rules::Expr& test, check::State from,
                                               std::size_t variable, int sign) {
  const Integer start = from[variable];
  const auto after = [&](const Integer& steps) {
    from[variable] = start + steps * sign;
    return value_at(test, from);
  };
  const std::optional<Integer> here = after(0);
  // Squaring gets past every number of the text in a few steps, and halving comes back.
  const Integer farthest = numbers_.empty() ? 1 : std::max(*numbers_.rbegin(), Integer(1));
  Integer same = 0;
  Integer other = 1;
  while (here && after(other) == here) {
    if (other.bit_length() > 128 + farthest.bit_length()) return std::nullopt;
    same = std::exchange(other, other * other + 1);
  }
  if (!here) return std::nullopt;
  while (other - same > 1) {
    const Integer middle = (same + other) / 2;
    (after(middle) == here ? same : other) = middle;
  }
  return after(other) ? std::optional(from) : std::nullopt;
}

check::State Landmarks::fitted(check::State state) {
  for (std::size_t i = 0; i < state.size(); ++i) {
    const rules::Declaration& declared = subject_.over_states().coordinates[i];
    Integer& own = state[i];
    if (declared.lowest) own = std::max(own, value_at(declared.lowest, state).value_or(own));
    if (declared.highest) own = std::min(own, value_at(declared.highest, state).value_or(own));
  }
  return state;
}

std::optional<Integer> Landmarks::value_at(const rules::Expr& expr, const check::State& state) {
  constexpr std::int64_t most_steps = 100'000;
  try {
    Budget brief = budget_.with_steps(most_steps);
    return subject_.value(expr, state, brief);
  } catch (const Error&) {
    budget_.check();
    return std::nullopt;
  }
}

}  // namespace whowins::proof
