#pragma once

#include "discover/task.hpp"

namespace whowins::discover {

/// A `Finder` of linear proofs.
Finding find_linear_proof(const Task& task, Budget& budget);

}  // namespace whowins::discover
