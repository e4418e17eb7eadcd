#pragma once

#include "infer/box.hpp"
#include "infer/terms.hpp"

namespace whowins::infer {

/// Tells the lesson what the rules work out from a single item, such as `isprime(A[i])`.
void add_properties(const Box& box, Lesson& lesson);

}  // namespace whowins::infer
