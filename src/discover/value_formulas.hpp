#pragma once

#include <string>
#include <vector>

#include "discover/condition_text.hpp"
#include "discover/sample_table.hpp"

namespace whowins::discover {

/// Formulas that fit the Grundy values of one heap, and that only automata can check: a long period
/// with a saltus, or a sum with a function of the heap's bits, as in games of turning coins.
std::vector<std::string> value_formulas(const SampleTable& table, const Names& names);

}  // namespace whowins::discover
