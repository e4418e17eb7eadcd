#include "proof/labels.hpp"

#include <algorithm>

#include "proof/members.hpp"
#include "rules/evaluator.hpp"

namespace whowins::proof {
namespace {

Verdict with_grundy(Integer value) {
  return {.outcome = value == 0 ? Outcome::lose : Outcome::win,
          .grundy = Measure::of(std::move(value))};
}

Verdict label_at(const check::AutomaticSolution& solution, check::State state, Budget& budget) {
  for (std::size_t i = 0; i < state.size(); ++i) {
    state[i] -= solution.origin[i];
    budget.tick(20 + 8 * state[i].bit_length());
  }
  const automata::Spelled digits = spell(state, solution.main().numeration());
  if (!solution.grundy) {
    return {contains(*solution.lost, digits)    ? Outcome::lose
            : contains(*solution.drawn, digits) ? Outcome::draw
                                                : Outcome::win};
  }
  Verdict found;
  const auto take = [&](const automata::Tuple& value) {
    found = with_grundy(value.front());
    return Next::stop;
  };
  for_each_member(*solution.grundy, digits, take, budget);
  return found;
}

Verdict label_at(const check::PeriodicTable& table, const check::State& state, Budget& /*budget*/) {
  const check::PeriodicTable::Label label = table.at(state);
  if (table.value() == check::Value::grundy && label >= 0) return with_grundy(label);
  return {table.outcome_of(label)};
}

}  // namespace

Labels::Labels(check::Subject& subject, const check::Certificate& certificate, Budget& budget)
    : subject_(subject), solution_(certificate.solution) {
  if (const auto* linear = std::get_if<check::LinearSolution>(&solution_)) {
    formulas_.emplace(subject, *linear, budget);
  }
}

Verdict Labels::at(const check::State& state, Budget& budget) const {
  const auto read = [&]<typename Solution>(const Solution& own) {
    if constexpr (std::is_same_v<Solution, check::LinearSolution>) {
      return at(own, state, budget);
    } else {
      return label_at(own, state, budget);
    }
  };
  return std::visit(read, solution_);
}

Verdict Labels::at(const check::LinearSolution& solution, const check::State& state,
                   Budget& budget) const {
  rules::Evaluator evaluator(subject_.over_states(), budget);
  if (formulas_->grundy) return with_grundy(evaluator.value(formulas_->grundy, state));
  const auto holds = [&](const rules::Expr& test) { return evaluator.value(test, state) != 0; };
  Verdict found{.outcome = solution.otherwise};
  for (std::size_t i = 0; i < solution.cases.size(); ++i) {
    if (std::ranges::none_of(formulas_->cases[i], holds)) continue;
    found.outcome = solution.cases[i].outcome;
    if (solution.cases[i].turns) found.turns = Measure::of(*solution.cases[i].turns);
    break;
  }
  if (found.outcome == Outcome::draw) {
    found.turns = evaluator.ending(state) ? Measure::of(0) : Measure::none();
  }
  return found;
}

}  // namespace whowins::proof
