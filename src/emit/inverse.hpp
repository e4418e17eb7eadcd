#pragma once

#include "emit/grid.hpp"

namespace whowins::emit {

/// The moves, backwards: from a position in `grid`, each leads once to every cell that has the
/// original move to it, unless an ending holds there. None if some move is not a shift of each
/// coordinate, perhaps round a ring, or if working backwards could fail.
std::optional<std::vector<rules::MoveRule>> inverse_moves(const Model& model, const Grid& grid,
                                                          Budget& budget);

}  // namespace whowins::emit
