#include "discover/automatic_games.hpp"

#include "present/automatic_expression.hpp"
#include "present/automaton_reading.hpp"

namespace whowins::discover {

const check::AutomaticGame& AutomaticGames::in(const automata::Numeration& numeration,
                                               Budget& budget, check::Precision precision) {
  for (const check::AutomaticGame& game : games_) {
    if (game.numeration() == numeration && game.natural().linear().precision == precision)
      return game;
  }
  return games_.emplace_back(study_.natural(budget, precision), numeration, budget);
}

const check::AutomaticGame& AutomaticGames::without_moves(const automata::Numeration& numeration,
                                                          Budget& budget) {
  check::NaturalGame board = study_.natural(budget);
  board.moves.clear();
  return boards_.emplace_back(board, numeration, budget);
}

bool try_within(Budget& budget, std::int64_t steps, FunctionRef<void(Budget&)> work) {
  Budget allowed = budget.with_steps(steps);
  try {
    work(allowed);
    return true;
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::limit) throw;
    budget.check();
    return false;
  }
}

check::Reading reading_of(const Claim& claim) {
  check::Reading reading{check::Reading::Kind::formula, {claim.grundy ? claim.grundy : claim.lose}};
  if (claim.draw) reading.terms.push_back(claim.draw);
  return reading;
}

std::optional<check::State> first_difference(const Claim& claim,
                                             const check::AutomaticSolution& truth,
                                             const check::AutomaticGame& game, Budget& budget) {
  const check::AutomaticSolution said =
      present::meaning(reading_of(claim), truth.value(), game, budget);
  return present::smallest_state(present::differences(said, truth, game, budget), game, budget);
}

}  // namespace whowins::discover
