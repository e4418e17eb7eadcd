#pragma once

#include "search/engines.hpp"

namespace whowins::solve {

/// Answers from a proof. One serves all the parameter sets and threads of a command, and keeps
/// the proofs that it has found.
class FormulaEngine {
 public:
  /// `unbound` is the game as it was read, and must outlive this.
  explicit FormulaEngine(const rules::Rules& unbound);

  /// `rules` is that game with its parameters bound. Throws an `Error` of kind `limit` when there
  /// is no proof within `budget`. Where the proof gives the outcomes but not all else that
  /// `request.needs`, the solution's `shortfall` says so.
  search::Solved solve(const rules::Rules& rules, const search::Request& request, Budget& budget);

 private:
  const rules::Rules& unbound_;
};

}  // namespace whowins::solve
