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
  std::string engine{};
};

/// Chooses moves through a whole game, and solves again only when play leaves what it has solved.
class Adviser {
 public:
  /// `session` must outlive this.
  explicit Adviser(solve::Session& session) : session_(session), rules_(session.rules()) {}

  /// For a game that is not over.
  Advice advise(const Parts& game, Budget& budget);

 private:
  Advice ask(const Parts& game, bool with_turns, Budget budget);
  Parts slowest_looking_move(const Parts& game, Budget& budget);

  solve::Session& session_;
  const rules::Rules& rules_;
  /// The size of the last game whose turns were out of reach.
  std::optional<Integer> too_large_;
};

}  // namespace whowins::play
