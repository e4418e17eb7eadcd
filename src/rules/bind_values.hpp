#pragma once

#include "core/budget.hpp"
#include "rules/rules.hpp"

namespace whowins::rules {

/// As `bind`, with values by slot. It shares their lists, which should be `indexed`, and leaves the
/// charge for their memory to the caller.
Rules bind_values(const Rules& rules, std::map<Slot, Datum> values, Budget& budget);

}  // namespace whowins::rules
