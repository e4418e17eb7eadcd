#pragma once

#include "rules/evaluator.hpp"

namespace whowins::stress {

/// How far `condition` is from holding: 0 if it does, and for `a <= b` the excess of a over b. A
/// part that has no value counts 1.
Integer distance_from(const rules::Expr& condition, rules::Evaluator& evaluator);

}  // namespace whowins::stress
