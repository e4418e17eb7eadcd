#pragma once

#include <vector>

#include "core/budget.hpp"
#include "rules/rules.hpp"

namespace whowins::shape {

/// Reads bound rules on one heap as a set of amounts, any of which may be taken from any heap that
/// is large enough. Returns rules with the same coordinate and no range, whose "moves" from a heap
/// are the amounts that it allows; a "move" to 0 or below shows that some amount is not always
/// allowed after all. Throws `Obstacle`.
rules::Rules amount_lister(const rules::Rules& rules);

}  // namespace whowins::shape
