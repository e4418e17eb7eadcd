#pragma once

#include <memory>

#include "search/solution.hpp"

namespace whowins::search {

using EngineFunction = std::unique_ptr<Solution> (*)(const rules::Rules&, const Request&, Budget&);

/// Solves a game on one heap that counts up to a top, as the game on its negative, which counts
/// down. Throws `shape::Obstacle` if there is no top.
std::unique_ptr<Solution> solve_mirrored(EngineFunction engine, const rules::Rules& rules,
                                         const Request& request, Budget& budget);

}  // namespace whowins::search
