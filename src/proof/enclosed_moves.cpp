// A proof by facts has shown that one of the certain moves wins, so those come first, at any size.
// Only the evaluator knows the others. Tested in tests/proof/beyond_linear_test.cpp.

#include "proof/enclosed_moves.hpp"

#include "proof/set_queries.hpp"

namespace whowins::proof {
namespace {

constexpr std::int64_t steps_for_listing = Budget::steps_in_a_second / 50;

/// Visits the position if it meets the goal.
Next offer(const Proof& proof, check::State state, const Position& position, const Goal& goal,
           rules::MoveVisitor visit, Budget& budget) {
  std::ranges::copy(position, state.end() - std::ssize(position));
  const Verdict there = proof.verdict(state, budget);
  const bool meets =
      goal.grundy ? there.grundy == Measure::of(*goal.grundy) : there.outcome == goal.outcome;
  return meets ? visit({position}) : Next::proceed;
}

/// The state and the values of its atoms, unless one is too large to work out.
std::optional<Position> with_atoms(const check::Atoms& atoms, Position state) {
  const std::vector<rules::Slot> slots = atoms.slots(check::Atoms::Level::state);
  rules::Substitution values;
  for (std::size_t i = 0; i < state.size(); ++i) values[slots[i]] = rules::number(state[i]);
  for (const check::Atoms::Variable& atom : atoms.variables()) {
    if (atom.level != check::Atoms::Level::state) continue;
    const rules::Expr value = values[atom.slot] = substitute(atom.meaning, values);
    if (!is_number(value)) return std::nullopt;
    state.push_back(value->value);
  }
  return state;
}

/// False if `work` was cut short.
bool finishes(Budget& budget, FunctionRef<void(Budget&)> work) {
  try {
    Budget brief = budget.with_steps(steps_for_listing);
    work(brief);
    return true;
  } catch (const OutOfSteps&) {
    budget.check();
  } catch (const rules::BeyondEvaluator&) {
    budget.check();
  }
  return false;
}

}  // namespace

bool for_each_listed_move(const Proof& proof, const rules::MoveRule& move, const check::State& from,
                          const Goal& goal, rules::MoveVisitor visit, Next& next, Budget& budget) {
  const rules::Rules& rules = proof.subject().rules();
  return finishes(budget, [&](Budget& brief) {
    rules::Evaluator evaluator(rules, brief);
    for (std::size_t i = 0; i < rules.parameters.size(); ++i)
      evaluator.set(rules.parameters[i].slot, from[i]);
    const Position position(from.begin() + std::ssize(rules.parameters), from.end());
    evaluator.for_each_target(move, position, [&](const Parts& parts, bool in_range) {
      return next = in_range ? offer(proof, from, parts[0], goal, visit, budget) : Next::proceed;
    });
  });
}

bool for_each_enclosed_move(const Proof& proof, const check::Enclosure& moves,
                            const check::State& from, const Goal& goal, rules::MoveVisitor visit,
                            Next& next, Budget& budget) {
  if (const std::optional<Position> given = with_atoms(moves.atoms, from)) {
    const check::SetContext::Watch watch(*moves.certain.context(), budget);
    const check::IntegerSet passes = moves.certain.after(*given);
    const check::IntegerSet targets = passes.without(0, passes.variables() - moves.target.size());
    finishes(budget, [&](Budget& brief) {
      next = for_each_point(targets, [&](const Position& target) {
        brief.tick(1000);
        return offer(proof, from, target, goal, visit, budget);
      });
    });
  }
  return next == Next::stop ||
         for_each_listed_move(proof, moves.move, from, goal, visit, next, budget);
}

}  // namespace whowins::proof
