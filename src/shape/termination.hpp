#pragma once

#include "shape/linear_game.hpp"

namespace whowins::shape {

/// True only if every play ends, from every state. False means that no ranking was found.
bool always_ends(const LinearGame& game, Budget& budget);

}  // namespace whowins::shape
