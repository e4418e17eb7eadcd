#pragma once

#include <optional>

#include "proof/automaton_reading.hpp"

namespace whowins::discover {

/// For the lost states of one heap in base 2: the same set as a well-known test on its bits, such
/// as that for a power of two, with a few exceptions.
std::optional<proof::Reading> bit_formula(const automata::Automaton& lost,
                                          const proof::AutomaticGame& game, proof::Subject& subject,
                                          Budget& budget);

}  // namespace whowins::discover
