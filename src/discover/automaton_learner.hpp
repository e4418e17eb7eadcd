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

/// The transitions of its main automaton. Of two that fit a table, the smaller is the likelier.
std::size_t size_of(const check::AutomaticSolution& solution);

/// Keeps only the states that are in range, and adds a formula for one heap's bits if one fits.
void fit_to_game(check::AutomaticSolution& learnt, const check::AutomaticGame& game, Study& subject,
                 Budget& budget);

}  // namespace whowins::discover
