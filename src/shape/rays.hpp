#pragma once

#include <vector>

#include "shape/bounds.hpp"

namespace whowins::shape {

/// Moves that go from `p` to `p - k * direction` for every k >= 1, or to `p - jump`, wherever that
/// is on the board, which is a box.
struct Rays {
  using Vector = std::vector<std::int64_t>;
  std::vector<Vector> directions;
  std::vector<Vector> jumps;
  std::vector<Bounds> board;
};

/// Throws `Obstacle`, naming the first line of the bound rules that is not of this shape. Where no
/// move makes a coordinate larger, the shape may hold only up to its value in `highest_start`.
Rays read_rays(const rules::Rules& rules, const Position& highest_start);

}  // namespace whowins::shape
