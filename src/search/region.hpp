#pragma once

#include <vector>

#include "core/box.hpp"
#include "search/solution.hpp"

/// Where in the board an engine has to work.
namespace whowins::search {

/// A guess at a window around all that can be reached from `start`, inside the declared ranges.
Window likely_reach(const rules::Rules& rules, const Window& start);

/// The window as a box. Throws `OutOfMemory` if `bytes_per_cell` for each cell would pass the
/// limit, or if there are more than `most_cells`; and `shape::Obstacle` if its numbers are huge.
Box box_of(const Window& window, double bytes_per_cell, std::int64_t most_cells,
           const Budget& budget);

struct EndedCell {
  Position position;
  Outcome outcome;
};

/// The cells of a window, all in range, where an ending holds. Throws `shape::Obstacle` unless each
/// ending keeps to a corner or an edge, and none is a draw.
std::vector<EndedCell> ended_cells(const rules::Rules& rules, const Window& window, Budget& budget);

}  // namespace whowins::search
