#include "stress/oracle.hpp"

#include <algorithm>
#include <set>

#include "discover/prover.hpp"
#include "solve/answers.hpp"

namespace whowins::stress {

bool Oracle::prove(const State& parameters, int last_effort, Budget& budget) {
  if (proofs_.contains(parameters) || budget.must_stop()) return false;
  try {
    const auto study = parameters.empty() ? space_.subject()
                                          : solver_.study(space_.arguments_of(parameters), budget);
    proofs_[parameters] = solver_.require_proof(study, check::Value::outcome, budget, last_effort);
    return true;
  } catch (const Error& error) {
    // Rules that fail outside the ranges may be fine within them, where a search will tell.
    if (error.kind() == Error::Kind::interrupted) throw;
    return false;
  }
}

bool Oracle::look_for_proofs(const States& states, int last_effort, Budget budget) {
  if (solver_.engine() == Engine::reference || solver_.engine() == Engine::search) return false;
  if (has_one_proof_for_all()) return false;
  if (prove({}, last_effort, budget) || space_.parameters() == 0) return has_one_proof_for_all();

  constexpr int most_misses = 2;
  constexpr std::size_t enough_for_a_first_look = 4;
  std::set<State, decltype(&is_smaller)> sets(is_smaller);
  for (const State& state : states) sets.insert(space_.parameters_of(state));
  const std::size_t before = proofs_.size();
  int misses = 0;
  for (const State& parameters : sets) {
    if (misses == most_misses || (last_effort == 0 && proofs_.size() == enough_for_a_first_look)) {
      break;
    }
    if (!prove(parameters, last_effort, budget)) ++misses;
  }
  return proofs_.size() > before;
}

States Oracle::list_losses(const Space& space, std::size_t count, const Budget& budget) {
  constexpr std::int64_t most_steps = 200'000'000;
  constexpr std::int64_t steps_for_a_loss = 30;
  States lost;
  try {
    Budget brief = budget.with_steps(most_steps);
    const rules::Rules rules = space.subject()->bound_at({}, brief);
    const search::Window window{space.lowest(), space.highest()};
    const search::Solved solved = search::solve(rules, {.window = window}, brief);
    if (!solved.solution->shortfall().empty()) return lost;
    solved.solution->for_each_lost(window, [&](const Position& cell) {
      brief.tick(steps_for_a_loss);
      if (lost.size() < count && space.fit(cell, brief) == cell && space.is_wanted(cell, brief)) {
        lost.push_back(cell);
      }
    });
  } catch (const Error& error) {
    // The rules may fail at positions that the filter leaves out.
    if (error.kind() == Error::Kind::interrupted) throw;
  }
  return lost;
}

std::vector<Truth> Oracle::judge(const States& states, bool with_moves, const Budget& budget) {
  std::vector<Truth> truths(states.size());
  std::vector<std::size_t> open;
  for (std::size_t i = 0; i < states.size(); ++i) {
    const auto known = known_.find(states[i]);
    if (known == known_.end()) open.push_back(i);
    if (known != known_.end()) truths[i] = known->second;
  }
  if (open.empty()) return truths;

  // If the time runs out, it should be on the largest.
  std::ranges::sort(open,
                    [&](std::size_t a, std::size_t b) { return is_smaller(states[a], states[b]); });
  std::vector<solve::Query> queries;
  std::set<State> unproved;
  queries.reserve(open.size());
  for (const std::size_t i : open) {
    const State parameters = space_.parameters_of(states[i]);
    if (!has_one_proof_for_all() && !proofs_.contains(parameters)) unproved.insert(parameters);
    queries.push_back({space_.arguments_of(states[i]), {space_.position_of(states[i])}});
  }
  try {
    // Each set of parameters counts its steps alone, and most need few of theirs.
    Budget allowed = budget.open_ended(Budget::patience / (1 + std::ssize(unproved) / 4));
    std::vector<solve::Reply> replies =
        solve::answer(solver_, queries, {.move = with_moves}, allowed);
    for (std::size_t k = 0; k < open.size(); ++k) {
      solve::Reply& reply = replies[k];
      const Truth& truth = truths[open[k]] = {reply.verdict.outcome, std::move(reply.move)};
      if (truth.outcome == Outcome::unknown) {
        shortfall_ = reply.method->shortfall;
      } else if (with_moves) {
        known_.emplace(states[open[k]], truth);
      }
    }
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::limit) throw;
    shortfall_ = error.what();
  }
  return truths;
}

}  // namespace whowins::stress
