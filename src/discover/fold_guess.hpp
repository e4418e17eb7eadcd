#pragma once

#include "check/checked_list.hpp"

namespace whowins::discover {

/// A formula over the counts of a summary that fits some short lists of the classes' examples.
std::optional<check::LinearSolution> guess_fold(const check::Reduced& reduced, check::Value value,
                                                Budget& budget);

}  // namespace whowins::discover
