#pragma once

#include <map>
#include <vector>

#include "rules/rules.hpp"

namespace whowins::shape {

/// For each loop of a move, by its variable: conditions that every move meets and that, once false,
/// stay false for the rest of the loop. So `(n - k) for k in 1..10**9` can stop at `k > n`.
/// They use no name that comes after the loop's own.
using LoopStops = std::map<rules::Slot, std::vector<rules::Expr>>;

LoopStops loop_stops(const rules::MoveRule& move, const rules::Rules& rules);

}  // namespace whowins::shape
