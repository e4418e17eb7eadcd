#pragma once

#include "check/linear_game.hpp"
#include "check/linear_solution.hpp"

namespace whowins::present {

/// The same solution, where two alternatives that mirror each other have become one with `abs`,
/// `min` or `max`. Each is proved to leave its case as it was.
check::LinearSolution with_mirrors_joined(check::LinearSolution solution, check::Subject& subject,
                                          const check::LinearGame& game, Budget& budget);

}  // namespace whowins::present
