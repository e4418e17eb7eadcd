#pragma once

#include <map>

#include "proof/periodic_table.hpp"

/// What must hold of a periodic table. If both conditions do, and play always ends, it is true.
namespace whowins::proof {

/// By the number of parts: a position, then the parts that a move leaves, in any order.
using MovesByParts = std::map<std::size_t, shape::IntegerSet>;
MovesByParts moves_by_parts(const shape::LinearGame& game);

/// The first row from which each position has, to a table of this start and period, the same
/// ending and moves as the one a period before it. None if there is no such row. The table's
/// labels play no part.
std::optional<Integer> first_repeating_row(const shape::LinearGame& game, const MovesByParts& moves,
                                           const PeriodicTable& table);

/// The first position, in so many rows, whose label does not follow from those of its targets.
std::optional<Position> first_wrong_label(const shape::LinearGame& game, const rules::Rules& rules,
                                          const PeriodicTable& table, std::int64_t rows,
                                          Budget& budget);

}  // namespace whowins::proof
