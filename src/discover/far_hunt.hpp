#pragma once

#include <optional>

#include "discover/task.hpp"
#include "proof/proof.hpp"

namespace whowins::discover {

/// Tests the task's claim around the numbers in it and in the rules, and where comparisons turn,
/// however far from 0. It compares with `truth`, a checked proof, or with brief searches if that is
/// null. A counterexample is certain, but need not be a smallest one.
std::optional<check::State> hunt_far(const Task& task, proof::Proof* truth, Budget& budget);

}  // namespace whowins::discover
