#pragma once

#include <optional>
#include <vector>

#include "discover/sample_table.hpp"

namespace whowins::discover {

/// Guesses the states that have `label` as a few pieces, each of a few comparisons and remainders
/// with small numbers. It needs a far smaller table than `learn_cones`, and finds no large numbers.
std::optional<std::vector<check::Conjunction>> learn_cover(const SampleTable& table,
                                                           std::int32_t label, Budget& budget);

}  // namespace whowins::discover
