#pragma once

#include "check/reduction.hpp"

namespace whowins::discover {

/// Games on counts that the list game may be, for the checker to judge.
std::vector<check::CountGame> count_games(const check::LocalRules& local,
                                          const check::Classes& classes, Budget& budget);

}  // namespace whowins::discover
