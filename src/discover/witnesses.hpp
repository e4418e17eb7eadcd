#pragma once

#include "check/period_conditions.hpp"
#include "discover/study.hpp"

namespace whowins::discover {

/// The solution with the witnesses that the checker will ask for. Those that are not found are
/// left out. Throws `check::Rejected` or `check::NotLinear` where the method does not fit at all.
check::Certificate with_witnesses(check::Solution solution, Study& study, Budget& budget,
                                  check::Precision precision = {});

/// None unless that end of the heap, and both ends of the rest, bound the game's domain.
std::optional<check::Strip> find_strip(const check::LinearGame& game, std::size_t heap,
                                       int direction);

/// The first row from which the rules repeat with the table's period, if there is one.
std::optional<Integer> first_repeating_row(const check::LinearGame& game,
                                           const check::MovesByParts& moves,
                                           const check::PeriodicTable& table);

}  // namespace whowins::discover
