#pragma once

#include <string>

#include "problem/names.hpp"

namespace whowins::problem {

/// What the `output` statements print for the case that `names` holds. Its evaluator must have an
/// oracle for the results.
std::string lines_of_case(const rules::Problem& problem, Names& names, Budget& budget);

}  // namespace whowins::problem
