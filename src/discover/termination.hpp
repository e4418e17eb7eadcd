#pragma once

#include <optional>
#include <vector>

#include "check/linear_game.hpp"

namespace whowins::discover {

/// The sums of a `check::Ranking`, if one is found.
std::optional<std::vector<Affine>> find_ranking(const check::LinearGame& game, Budget& budget);

}  // namespace whowins::discover
