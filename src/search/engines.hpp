#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "search/solution.hpp"

namespace whowins::search {

struct Solved {
  std::unique_ptr<Solution> solution;
  std::string engine;
  /// For `--explain`: why each faster engine did not run, and why this one did.
  std::vector<std::string> reasons{};
};

struct EngineEntry {
  std::string_view name;
  /// The rules that it suits.
  std::string_view summary;
  /// Throws `shape::Obstacle` if the request is better left to a later engine.
  void (*require_suited)(const rules::Rules&, const Request&, const Budget&);
  /// For a request with no sums. Throws `shape::Obstacle` if the rules have another shape.
  std::unique_ptr<Solution> (*solve)(const rules::Rules&, const Request&, Budget&);
  enum class Covers : std::uint8_t {
    whole_board,           // Far more cheaply than any later engine could.
    whole_board_hungrily,  // With many bytes for each cell.
    only_the_reachable,
  } covers;
  /// Where it gives a number, the engine gets only so many steps before the later ones are tried.
  std::optional<std::int64_t> (*trial_steps)(const rules::Rules&, const Request&,
                                             const Budget&) = nullptr;
};

/// In the order in which they are tried. The last is the reference engine, which fits everything.
std::span<const EngineEntry> engines();

/// Solves with the fastest search that fits the shape of the bound `rules`. Throws `Error` at a
/// limit, at once where the work plainly cannot fit.
Solved solve(const rules::Rules& rules, const Request& request, Budget& budget);

/// For `--explain` after a search that did not finish: the reasons that it would have given.
std::vector<std::string> reasons_for(const rules::Rules& rules, Request request,
                                     const Budget& budget);

/// Solves with the plain reference engine.
Solved solve_by_reference(const rules::Rules& rules, const Request& request, Budget& budget);

}  // namespace whowins::search
