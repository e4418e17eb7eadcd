#pragma once

#include "discover/condition_text.hpp"
#include "discover/sample_table.hpp"

namespace whowins::discover {

/// A table with small parameters and long coordinates, so that it shows several periods of each.
SampleTable tabulate_for_remainders(const Study& subject, check::Value value, int effort,
                                    const Budget& budget);

/// A formula in a remainder by the first `parameters` axes. It may take a remainder of that again,
/// and differ by the parameters' own remainders or order: `K % 3 == 0 ? n % (K + 1) % 3 : n % 3`.
std::optional<check::LinearSolution> guess_remainders(const SampleTable& table, check::Value value,
                                                      const Names& names, std::size_t parameters,
                                                      Budget& budget);

}  // namespace whowins::discover
