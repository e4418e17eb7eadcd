#pragma once

#include "discover/task.hpp"

namespace whowins::discover {

/// A `Finder` of linear proofs.
Finding find_linear_proof(const Task& task, Budget& budget);
/// Formulas such as `n % (K + 1) == 0`, for every K.
Finding find_symbolic_remainder(const Task& task, Budget& budget);

}  // namespace whowins::discover
