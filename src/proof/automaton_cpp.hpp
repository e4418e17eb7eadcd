#pragma once

#include <string>

#include "proof/automaton_reading.hpp"

namespace whowins::proof {

/// What `Proof::to_cpp` asks for. `tracks` names the numbers that the automata read.
std::string automata_to_cpp(const AutomaticSolution& solution, const NaturalGame& game,
                            const std::string& tracks);

}  // namespace whowins::proof
