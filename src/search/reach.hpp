#pragma once

#include <optional>

#include "search/region.hpp"

namespace whowins::search {

/// A guess at a window around all that can be reached from `start`, inside the declared ranges.
Window likely_reach(const rules::Rules& rules, const Window& start);

/// A bound on coordinate `i` after any move from `window`, however far up the window is stretched
/// along it. There is one where a condition or an ending stops that coordinate's growth.
std::optional<Integer> finish_line(const rules::Rules& rules, Window window, std::size_t i);

}  // namespace whowins::search
