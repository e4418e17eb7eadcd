#pragma once

#include <optional>
#include <string>

#include "discover/condition_text.hpp"
#include "discover/sample_table.hpp"

namespace whowins::discover {

/// Where two numbers are lost, if that is where their ratio is below a quadratic irrational, as in
/// Euclid's game. Equal numbers and zeros may differ.
std::optional<std::string> guess_ratio(const SampleTable& table, const Names& names,
                                       Budget& budget);

}  // namespace whowins::discover
