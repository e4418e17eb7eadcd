#pragma once

#include "discover/task.hpp"

namespace whowins::discover {

/// Proofs by automata, for linear rules under which every play ends.
Finding find_automaton(const Task& task, Budget& budget);

/// Tests a guess at the outcomes in base 2, where many remainders cost far less than in linear
/// reasoning. Gives a proof or a state at which a condition fails, or neither if it is too costly.
Finding test_by_automata(const Task& task, const Claim& guess, Budget& budget);

}  // namespace whowins::discover
