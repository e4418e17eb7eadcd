#pragma once

#include <optional>

#include "play/referee.hpp"
#include "solve/solver.hpp"

namespace whowins::play {

struct Advice {
  /// The turns are unknown where they would take long to find.
  Verdict verdict;
  /// The best move or, where none is known, one that leaves much to play for.
  Parts move;
  /// Why the outcome is unknown, if it is.
  std::string shortfall{};
};

/// Chooses moves through a whole game, and solves again only when play leaves what it has solved.
class Adviser {
 public:
  /// `rules` is the solver's game, bound. Both must outlive this.
  Adviser(solve::Solver& solver, const rules::Rules& rules) : solver_(solver), rules_(rules) {}

  /// For a game that is not over.
  Advice advise(const Parts& game, Budget& budget);

 private:
  std::optional<Advice> recall(const Parts& game, bool with_turns, Budget& budget);
  void solve_with_turns(const Parts& game, Budget& budget);
  Parts slowest_looking_move(const Parts& game, Budget& budget);

  solve::Solver& solver_;
  const rules::Rules& rules_;
  search::Solved solved_;
  /// The size of the last game whose turns were out of reach.
  std::optional<Integer> too_large_;
};

}  // namespace whowins::play
