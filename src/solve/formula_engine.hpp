#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "rules/bind.hpp"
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
  struct Shelf;
  class ProvedSolution;

  std::shared_ptr<Shelf> shelf_for(const rules::Arguments& arguments, bool is_large);

  const rules::Rules& unbound_;
  std::mutex mutex_;
  std::map<rules::Arguments, std::shared_ptr<Shelf>> shelves_;
};

}  // namespace whowins::solve
