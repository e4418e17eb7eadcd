#pragma once

#include <optional>

#include "check/automatic_game.hpp"
#include "discover/natural_table.hpp"

namespace whowins::discover {

/// Small automata that agree with `table`, or none if it is too small to show them: which is what a
/// wrong numeration looks like. They may accept states that are out of range.
std::optional<check::AutomaticSolution> learn_automata(const NaturalTable& table,
                                                       automata::Numeration numeration,
                                                       Budget& budget);

}  // namespace whowins::discover
