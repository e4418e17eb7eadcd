#pragma once

#include <vector>

#include "search/region.hpp"

namespace whowins::search {

struct EndedCell {
  Position position;
  Outcome outcome;
};

/// The cells of a window, all in range, where an ending holds. Throws `shape::Obstacle` unless each
/// ending keeps to a corner, an edge or a list of positions, and none is a draw.
std::vector<EndedCell> ended_cells(const rules::Rules& rules, const Window& window, Budget& budget);

}  // namespace whowins::search
