#include "solve/solver.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/error.hpp"
#include "search/reach.hpp"
#include "search/sums.hpp"

namespace whowins::solve {
namespace {

using search::Solved;

/// Steps, not seconds, so that a query always gets the same engine.
constexpr std::int64_t quick_steps = 500'000'000;
/// How long to look for a proof before starting a search that may well finish.
constexpr double seconds_for_a_shortcut = 2;

/// What an engine gave, or why it stopped at a limit.
struct Attempt {
  std::optional<Solved> solved{};
  std::string failure{};
  bool lacked_time = false;

  [[nodiscard]] bool is_complete() const { return solved && solved->solution->shortfall().empty(); }
};

Attempt attempt(Budget budget, FunctionRef<Solved(Budget&)> engine) {
  try {
    return {.solved = engine(budget)};
  } catch (const OutOfSteps& error) {
    return {.failure = error.what(), .lacked_time = true};
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::limit) throw;
    return {.failure = error.what()};
  }
}

/// The first search must leave room for a proof and a full search under a short time limit. On a
/// board that no engine could cover, it either ends soon or most likely never does.
std::int64_t first_steps(const rules::Rules& rules, const search::Request& request,
                         const Budget& budget) {
  constexpr double steps_for_each_second = 4e7;
  constexpr std::int64_t largest_board = std::int64_t{1} << 50;
  const bool is_vast = search::likely_reach(rules, request.hull()).volume() > largest_board;
  const double seconds = is_vast ? 1 : std::max(std::ceil(budget.seconds_left()), 1.0);
  return static_cast<std::int64_t>(std::min(steps_for_each_second * seconds, double{quick_steps}));
}

/// A search that used up its time must still be able to report what it found.
Solved released(Solved solved, const Budget& budget) {
  const bool is_partial = !solved.solution->shortfall().empty();
  solved.solution->continue_with(is_partial ? budget.without_deadline() : budget);
  return solved;
}

}  // namespace

Solved Solver::solve(const rules::Rules& rules, const search::Request& request, Budget& budget) {
  search::require_sums_allowed(rules, request);
  switch (engine_) {
    case Engine::reference:
      return released(search::solve_by_reference(rules, request, budget), budget);
    case Engine::search: return released(search::solve(rules, request, budget), budget);
    case Engine::formula: {
      Budget patience = budget.open_ended();
      return released(formulas_.solve(rules, request, patience), budget);
    }
    case Engine::automatic: break;
  }
  return released(solve_automatically(rules, request, budget), budget);
}

std::optional<Solved> Solver::solve_if_quick(const rules::Rules& rules,
                                             const search::Request& request, Budget& budget) {
  if (engine_ == Engine::formula) return solve(rules, request, budget);
  const auto engine = engine_ == Engine::reference ? search::solve_by_reference : search::solve;
  Attempt quick = attempt(budget.with_steps(quick_steps),
                          [&](Budget& allowed) { return engine(rules, request, allowed); });
  if (!quick.solved) return std::nullopt;
  if (quick.is_complete() || budget.must_stop()) return released(std::move(*quick.solved), budget);
  quick.solved.reset();
  return solve(rules, request, budget);
}

Solved Solver::solve_automatically(const rules::Rules& rules, const search::Request& request,
                                   Budget& budget) {
  const auto by_search = [&](Budget& allowed) { return search::solve(rules, request, allowed); };
  const auto by_formula = [&](Budget& allowed) {
    Solved solved = formulas_.solve(rules, request, allowed);
    solved.reasons.emplace_back("formula: a search would not be quick");
    return solved;
  };

  Attempt searched = attempt(budget.with_steps(first_steps(rules, request, budget)), by_search);
  if (searched.is_complete() || (searched.solved && budget.must_stop()))
    return std::move(*searched.solved);
  const bool search_may_finish = searched.solved || searched.lacked_time;

  Attempt proved{.lacked_time = true};
  if (search_may_finish) {
    searched.solved.reset();
    proved =
        attempt(budget.with_seconds(std::min(seconds_for_a_shortcut, budget.seconds_left() / 4)),
                by_formula);
    if (proved.is_complete()) return std::move(*proved.solved);
    searched = attempt(budget, by_search);
    if (searched.is_complete() || (searched.solved && !proved.solved)) {
      return std::move(*searched.solved);
    }
  }
  if (proved.lacked_time && !budget.must_stop()) proved = attempt(budget.open_ended(), by_formula);
  if (proved.solved) return std::move(*proved.solved);
  throw over_limit("{}", searched.failure);
}

}  // namespace whowins::solve
