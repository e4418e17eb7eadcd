#pragma once

#include "check/split_table.hpp"

namespace whowins::discover {

/// The mask of a `SplitTable` that leaves the fewest of these rows rare, or 0 if none would pay.
std::int64_t choose_rare_mask(const std::vector<check::SplitTable::Value>& values);

}  // namespace whowins::discover
