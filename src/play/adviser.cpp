#include "play/adviser.hpp"

#include <algorithm>

namespace whowins::play {
namespace {

/// Turns make the play perfect rather than just right, which is not worth a long wait.
constexpr std::int64_t steps_for_turns = Budget::steps_in_a_second / 2;
constexpr std::size_t moves_to_compare = 50;

Integer size_of(const Parts& game) {
  Integer size;
  for (const Position& part : game) {
    for (const Integer& coordinate : part) size += abs(coordinate);
  }
  return size;
}

}  // namespace

Advice Adviser::advise(const Parts& game, Budget& budget) {
  if (!rules_.has_scores() && (!too_large_ || 4 * size_of(game) <= 3 * *too_large_)) {
    Advice advice = ask(game, true, budget.with_steps(steps_for_turns));
    const Verdict& verdict = advice.verdict;
    if (verdict.outcome != Outcome::unknown && !verdict.turns.is_unknown()) return advice;
    too_large_ = size_of(game);
  }
  return ask(game, false, budget);
}

Advice Adviser::ask(const Parts& game, bool with_turns, Budget budget) {
  Advice advice;
  std::optional<Parts> best;
  try {
    const search::Request request{.games = {game}, .needs = {.move = true, .turns = with_turns}};
    const search::Solved& solved = session_.solve(request, budget);
    search::Solution& solution = *solved.solution;
    best = solution.best_move(game);
    advice = {solution.judge(game), {}, solution.shortfall(), solved.engine};
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::limit) throw;
    advice.shortfall = error.what();
  }
  Budget unhurried = budget.for_trial().without_deadline();
  advice.move =
      !best ? slowest_looking_move(game, unhurried) : Referee(rules_, unhurried).tidied(*best);
  return advice;
}

Parts Adviser::slowest_looking_move(const Parts& game, Budget& budget) {
  Referee referee(rules_, budget);
  const auto merit = [&](const Parts& move) {
    const std::optional<Referee::End> end = referee.end_of(move);
    const int result = !end ? 0 : end->outcome == Outcome::lose ? 1 : -1;
    return std::pair(result, size_of(move));
  };
  const std::vector<Parts> moves = referee.some_moves(game, moves_to_compare).first;
  return *std::max_element(moves.begin(), moves.end(),
                           [&](const Parts& a, const Parts& b) { return merit(a) < merit(b); });
}

}  // namespace whowins::play
