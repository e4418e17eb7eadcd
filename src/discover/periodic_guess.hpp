#pragma once

#include <optional>

#include "automata/automaton.hpp"
#include "discover/natural_table.hpp"

namespace whowins::discover {

/// The lost states in base 2, if the table soon repeats along every coordinate, apart perhaps from
/// a band where two are nearly equal. That is usual where each move takes only a few counters, and
/// the learner would need a far larger table to see it.
std::optional<automata::Automaton> guess_periodic(const NaturalTable& table, Budget& budget);

}  // namespace whowins::discover
