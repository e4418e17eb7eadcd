#include "play/adviser.hpp"

#include <algorithm>

namespace whowins::play {
namespace {

/// Turns make the play perfect rather than just right, which is not worth a long wait.
constexpr double seconds_for_turns = 1;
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
  if (auto advice = recall(game, true, budget)) return *advice;
  if (!too_large_ || 4 * size_of(game) <= 3 * *too_large_) {
    solve_with_turns(game, budget);
    if (auto advice = recall(game, true, budget)) return *advice;
    too_large_ = size_of(game);
  }
  if (auto advice = recall(game, false, budget)) return *advice;
  std::string shortfall;
  try {
    solved_ = {};
    solved_ = solver_.solve(rules_, {.games = {game}, .needs = {.move = true}}, budget);
    if (auto advice = recall(game, false, budget)) return *advice;
    shortfall = solved_.solution->shortfall();
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::limit) throw;
    shortfall = error.what();
  }
  return {{}, slowest_looking_move(game, budget), shortfall};
}

std::optional<Advice> Adviser::recall(const Parts& game, bool with_turns, Budget& budget) {
  if (!solved_.solution) return std::nullopt;
  Budget unhurried = budget.without_deadline();
  solved_.solution->continue_with(unhurried);
  const Verdict verdict = solved_.solution->judge(game);
  if (verdict.outcome == Outcome::unknown) return std::nullopt;
  if (with_turns && verdict.outcome != Outcome::draw && verdict.turns.is_unknown()) {
    return std::nullopt;
  }
  if (const auto move = solved_.solution->best_move(game)) {
    return Advice{verdict, Referee(rules_, unhurried).tidied(*move)};
  }
  if (verdict.outcome != Outcome::lose) return std::nullopt;
  return Advice{verdict, slowest_looking_move(game, budget)};
}

void Adviser::solve_with_turns(const Parts& game, Budget& budget) {
  try {
    Budget brief = budget.with_seconds(std::min(seconds_for_turns, budget.seconds_left() / 3));
    const search::Request request{.games = {game}, .needs = {.move = true, .turns = true}};
    auto solved = solver_.solve_if_quick(rules_, request, brief);
    if (solved && solved->solution->judge(game).outcome != Outcome::unknown) {
      solved_ = std::move(*solved);
    }
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::limit) throw;
  }
}

Parts Adviser::slowest_looking_move(const Parts& game, Budget& budget) {
  Budget unhurried = budget.without_deadline();
  Referee referee(rules_, unhurried);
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
