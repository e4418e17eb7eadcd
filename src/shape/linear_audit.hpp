#pragma once

#include "shape/linear_game.hpp"

namespace whowins::shape {

/// Compares the ranges, endings and moves of `game` with the evaluator's, at a few dozen states
/// near the smallest. Every proof rests on this reading, so a difference throws `NotLinear`.
void audit(const LinearGame& game, const rules::Rules& rules, Budget& budget);

}  // namespace whowins::shape
