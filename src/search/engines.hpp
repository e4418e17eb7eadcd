#pragma once

#include <memory>
#include <string>
#include <vector>

#include "search/solution.hpp"

namespace whowins::search {

struct Solved {
  std::unique_ptr<Solution> solution;
  std::string engine;
  /// For `--explain`: why each faster engine did not run, and why this one did.
  std::vector<std::string> reasons{};
};

/// Solves with the fastest search that fits the shape of the bound `rules`. Throws `Error` at a
/// limit, at once where the work plainly cannot fit.
Solved solve(const rules::Rules& rules, const Request& request, Budget& budget);

/// The same with the plain reference engine.
Solved solve_by_reference(const rules::Rules& rules, const Request& request, Budget& budget);

}  // namespace whowins::search
