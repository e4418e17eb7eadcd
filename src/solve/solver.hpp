#pragma once

#include <optional>

#include "search/engines.hpp"
#include "solve/formula_engine.hpp"
#include "whowins/engine.hpp"

namespace whowins::solve {

/// The front door: chooses between the searches and a proof. Safe to share between threads.
class Solver {
 public:
  /// `unbound` is the game as it was read, and must outlive this. 0 threads is one for each core.
  Solver(const rules::Rules& unbound, Engine engine, unsigned threads)
      : unbound_(unbound), engine_(engine), threads_(threads), formulas_(unbound) {}

  [[nodiscard]] const rules::Rules& unbound() const { return unbound_; }
  [[nodiscard]] unsigned threads() const { return threads_; }

  /// `rules` is the game with its parameters bound, and must outlive the result. Throws an `Error`
  /// of kind `limit` when there is no answer at all.
  search::Solved solve(const rules::Rules& rules, const search::Request& request, Budget& budget);

  /// The same, if a search does it in about a second or is left only with growing positions.
  std::optional<search::Solved> solve_if_quick(const rules::Rules& rules,
                                               const search::Request& request, Budget& budget);

 private:
  search::Solved solve_automatically(const rules::Rules& rules, const search::Request& request,
                                     Budget& budget);

  const rules::Rules& unbound_;
  Engine engine_;
  unsigned threads_;
  FormulaEngine formulas_;
};

}  // namespace whowins::solve
