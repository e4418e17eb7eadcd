#pragma once

#include "discover/task.hpp"

namespace whowins::discover {

/// Grundy values as an automaton in base 2, from a search's table: for rules with splits, which no
/// other table follows, and for formulas of one heap that isl cannot read.
Finding find_values_in_bits(const Task& task, Budget& budget);

}  // namespace whowins::discover
