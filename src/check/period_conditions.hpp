#pragma once

#include <map>

#include "check/linear_game.hpp"
#include "check/periodic_table.hpp"

namespace whowins::check {

/// By the number of parts: a position, then the parts that a move leaves, in any order.
using MovesByParts = std::map<std::size_t, IntegerSet>;
MovesByParts moves_by_parts(const LinearGame& game);

/// The positions past the stored rows that do not have, to a table of this start and period, the
/// same ending and moves as the one a period before. The table's labels play no part.
IntegerSet unrepeated_states(const LinearGame& game, const MovesByParts& moves,
                             const PeriodicTable& table);

/// Throws `Rejected` unless the table is true, given that play always ends.
MovesByParts check_solution(const PeriodicTable& table, Subject& subject, const LinearGame& game,
                            Budget& budget);

}  // namespace whowins::check
