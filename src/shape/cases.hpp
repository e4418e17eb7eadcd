#pragma once

#include <vector>

#include "shape/bounds.hpp"

namespace whowins::shape {

/// Cuts a flat move whose one loop gives targets with a gap, a bend or a wrap into the moves on
/// either side of it: `if k != 0`, `abs(t - n)`, `min(n + k, 9)`, `(n + k) % N`. Together they mean
/// the same at positions within `known`. Empty if there is no such place.
std::vector<rules::MoveRule> straight_cases(const rules::MoveRule& flat, const KnownBounds& known);

}  // namespace whowins::shape
