#pragma once

#include <optional>

#include "discover/condition_text.hpp"
#include "discover/sample_table.hpp"
#include "discover/task.hpp"

/// Solutions that fit a whole table, and so may be true.
namespace whowins::discover {

/// In comparisons and remainders by numbers.
std::optional<check::LinearSolution> guess_linear(const SampleTable& table, check::Value value,
                                                  const Names& names, int effort, Budget& budget);

/// A remainder by a sum of the first `parameters` axes, such as `n % (K + 1) == 0`.
std::optional<check::LinearSolution> guess_symbolic_remainder(const SampleTable& table,
                                                              check::Value value,
                                                              const Names& names,
                                                              std::size_t parameters,
                                                              Budget& budget);

/// A guess with no layers, read back as expressions.
Claim claim_of(const check::LinearSolution& guess, Study& subject);

}  // namespace whowins::discover
