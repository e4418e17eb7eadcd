#pragma once

#include <memory>

#include "search/searcher.hpp"

namespace whowins::search {

/// Solves a game on one heap that counts up to a top, as the game on its negative, which counts
/// down. Throws `shape::Obstacle` if there is no top.
std::unique_ptr<Searcher> start_mirrored(StartSearcher* engine, const Problem& problem,
                                         Budget& budget);

}  // namespace whowins::search
