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

/// Throws `Obstacle`, naming the first line of the bound rules that is not of this shape.
Rays read_rays(const rules::Rules& rules);

}  // namespace whowins::shape
