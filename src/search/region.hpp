#pragma once

#include "core/box.hpp"
#include "core/budget.hpp"
#include "search/request.hpp"
#include "shape/bounds.hpp"

/// Windows as the engines need them: as boxes of cells, and as bounds.
namespace whowins::search {

/// The window as a box. Throws `OutOfMemory` if `bytes_per_cell` for each cell would pass the
/// limit, `TooLarge` past `cell_limit`, and `shape::Obstacle` if its numbers are huge.
Box box_of(const Window& window, double bytes_per_cell, std::int64_t cell_limit,
           const Budget& budget);

/// Whether `box_of` can hold the numbers of this window, given that its cells are not too many.
bool has_small_numbers(const Window& window);

shape::KnownBounds known_in(const rules::Rules& rules, const Window& window);

/// Shrinks each side of `window` as far as interval arithmetic shows `condition` to fail outside.
Window where_it_may_hold(const rules::Expr& condition, const rules::Rules& rules, Window window);

}  // namespace whowins::search
