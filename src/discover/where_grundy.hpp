#pragma once

#include "discover/prover.hpp"

namespace whowins::discover {

/// Finds where the Grundy value is `value`, or judges the task's `lose` as a claim about that. The
/// report's proof is as `GrundyLevel` takes it, and so perhaps of other rules than the task's.
Report prove_where_grundy(const Task& task, const Integer& value, Budget& budget);

}  // namespace whowins::discover
