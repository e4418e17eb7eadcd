#pragma once

#include "discover/task.hpp"

namespace whowins::discover {

/// Proofs by automata, for linear rules under which every play ends.
Finding find_automaton(const Task& task, Budget& budget);

}  // namespace whowins::discover
