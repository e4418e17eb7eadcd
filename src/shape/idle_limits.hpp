#pragma once

#include <vector>

#include "rules/rules.hpp"

namespace whowins::shape {

/// The coordinates with a large upper limit that no move can pass, since none raises them. Play
/// from a position in range is the same without it. The rules are bound.
std::vector<std::size_t> idle_limits(const rules::Rules& rules);

}  // namespace whowins::shape
