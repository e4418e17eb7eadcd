#pragma once

#include <optional>

#include "check/automatic_game.hpp"
#include "discover/study.hpp"

namespace whowins::discover {

/// For the lost states of one heap in base 2: the same set as a well-known test on its bits, such
/// as that for a power of two, with a few exceptions.
std::optional<check::Reading> bit_formula(const automata::Automaton& lost,
                                          const check::AutomaticGame& game, Study& subject,
                                          Budget& budget);

}  // namespace whowins::discover
