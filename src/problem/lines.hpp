#pragma once

#include <string>

#include "problem/names.hpp"

namespace whowins::problem {

/// What the `output` statements print for the case that `names` holds. Its evaluator must have an
/// oracle for the results.
std::string lines_of_case(const rules::Problem& problem, Names& names, Budget& budget);

/// Takes the operands of a result, and gives what the evaluator's oracle would, or else `unknown`.
using OutcomeAt = FunctionRef<Outcome(std::span<const Datum>)>;
/// The same lines. Those that depend only on an outcome are worked out once for each.
std::string lines_of_case(const rules::Problem& problem, Names& names, OutcomeAt outcome_at,
                          Budget& budget);

}  // namespace whowins::problem
