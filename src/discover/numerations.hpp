#pragma once

#include <string>
#include <vector>

#include "discover/task.hpp"

namespace whowins::discover {

/// Those to learn an automaton in, the likeliest first; or the one that the task names.
std::vector<automata::Numeration> numerations_for(const Task& task);

/// From a name such as "fibonacci", "base-3" or "fraenkel-2-2", or a recurrence such as "3,2".
/// Throws an `Error` that lists the names.
automata::Numeration numeration_named(std::string name);

}  // namespace whowins::discover
