#pragma once

#include "emit/model.hpp"
#include "proof/proof.hpp"

namespace whowins::emit {

/// Moves each sum of results that can be counted from `proof` out of the model's output, and into
/// its `counted`. Returns the nanoseconds that they take in one case.
double count_sums(Model& model, const proof::Proof& proof, Budget& budget);

}  // namespace whowins::emit
