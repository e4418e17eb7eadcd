#include "stress/oracle.hpp"

#include <algorithm>
#include <set>

#include "discover/prover.hpp"
#include "solve/answers.hpp"

namespace whowins::stress {

Oracle::Oracle(const Space& space, Engine engine, unsigned threads)
    : space_(space),
      engine_(engine),
      searcher_(space.subject()->unbound(), engine == Engine::reference ? engine : Engine::search,
                threads) {}

bool Oracle::prove(const State& parameters, int last_effort, Budget& budget) {
  if (proofs_.contains(parameters) || budget.must_stop()) return false;
  try {
    discover::SharedStudy subject = space_.subject();
    if (!parameters.empty()) {
      subject = std::make_shared<discover::Study>(subject->unbound(),
                                                  space_.arguments_of(parameters), budget);
    }
    proofs_.emplace(parameters,
                    discover::require_proof(subject, check::Value::outcome, budget, last_effort));
    return true;
  } catch (const Error& error) {
    // Rules that fail outside the ranges may be fine within them, where a search will tell.
    if (error.kind() == Error::Kind::interrupted) throw;
    if (engine_ == Engine::formula) shortfall_ = error.what();
    return false;
  }
}

bool Oracle::look_for_proofs(const States& states, int last_effort, Budget budget) {
  if (engine_ == Engine::reference || engine_ == Engine::search) return false;
  if (space_.parameters() == 0) return prove({}, last_effort, budget);
  Budget half = budget.with_seconds(budget.seconds_left() / 2);
  if (prove({}, last_effort, half)) return true;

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

std::optional<Truth> Oracle::recall(const State& state, bool with_move, Budget& budget) {
  const auto found = proofs_.find(has_one_proof_for_all() ? State{} : space_.parameters_of(state));
  if (found == proofs_.end()) {
    const auto known = searched_.find(state);
    return known != searched_.end() ? std::optional(known->second) : std::nullopt;
  }
  proof::Proof& proof = *found->second;
  const State own(state.begin() + std::ssize(found->first), state.end());
  Truth truth{proof.verdict(own, budget).outcome};
  if (!with_move || truth.outcome == Outcome::lose || space_.has_ended(state, budget)) {
    return truth;
  }
  const bool wins = truth.outcome == Outcome::win;
  if (wins) truth.move = proof.best_move(own, budget);
  if (truth.move) return truth;
  const auto take = [&](const Parts& move) {
    truth.move = move;
    return Next::stop;
  };
  proof.for_each_move_to(own, {wins ? Outcome::lose : Outcome::draw}, take, budget);
  return truth;
}

States Oracle::list_losses(const Space& space, std::size_t count, const Budget& budget) {
  constexpr std::int64_t most_steps = 200'000'000;
  constexpr std::int64_t steps_for_a_loss = 30;
  States lost;
  try {
    Budget brief = budget.with_steps(most_steps);
    const rules::Rules rules = space.subject()->bound_at({}, brief);
    const search::Window window{space.lowest(), space.highest()};
    const search::Solved solved = searcher_.solve(rules, {.window = window}, brief);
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
  Budget unhurried = budget.without_deadline();
  std::vector<Truth> truths(states.size());
  std::vector<std::size_t> open;
  for (std::size_t i = 0; i < states.size(); ++i) {
    if (auto truth = recall(states[i], with_moves, unhurried)) {
      truths[i] = std::move(*truth);
    } else if (engine_ != Engine::formula) {
      open.push_back(i);
    }
  }
  if (open.empty()) return truths;

  // If the time runs out, it should be on the largest.
  std::ranges::sort(open,
                    [&](std::size_t a, std::size_t b) { return is_smaller(states[a], states[b]); });
  std::vector<solve::Query> queries;
  queries.reserve(open.size());
  for (const std::size_t i : open) {
    queries.push_back({space_.arguments_of(states[i]), {space_.position_of(states[i])}});
  }
  try {
    Budget allowed = budget;
    std::vector<solve::Reply> replies =
        solve::answer(searcher_, queries, {.move = with_moves}, allowed);
    for (std::size_t k = 0; k < open.size(); ++k) {
      solve::Reply& reply = replies[k];
      const Truth& truth = truths[open[k]] = {reply.verdict.outcome, std::move(reply.move)};
      if (truth.outcome == Outcome::unknown) {
        shortfall_ = reply.method->shortfall;
      } else if (with_moves) {
        searched_.emplace(states[open[k]], truth);
      }
    }
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::limit) throw;
    shortfall_ = error.what();
  }
  return truths;
}

}  // namespace whowins::stress
