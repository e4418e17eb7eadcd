#pragma once

#include <optional>

#include "check/automatic_game.hpp"
#include "discover/study.hpp"

namespace whowins::discover {

/// The lost states as linear equations with small factors, if that is all there is to them.
std::optional<check::Reading> as_equalities(const automata::Automaton& lost,
                                            const check::AutomaticGame& game, Study& subject,
                                            Budget& budget);

}  // namespace whowins::discover
