#pragma once

#include "rules/rules.hpp"

namespace whowins::emit {

/// The same problem with a position of one heap, and a `start` with a part for each item, if the
/// rules play a list's items side by side and only the start is asked about.
std::optional<rules::Rules> with_heaps_as_parts(const rules::Rules& written, Budget& budget);

}  // namespace whowins::emit
