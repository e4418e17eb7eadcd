#pragma once

#include <optional>
#include <vector>

#include "discover/sample_table.hpp"

namespace whowins::discover {

/// Guesses the states that have `label` as a union of at most `most_pieces` pieces, each a few
/// comparisons and remainders. It fits the whole table. None when the table shows no such pattern.
std::optional<std::vector<check::Conjunction>> learn_cones(const SampleTable& table,
                                                           std::int32_t label,
                                                           std::size_t most_pieces, Budget& budget);

}  // namespace whowins::discover
