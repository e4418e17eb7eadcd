#pragma once

#include "stress/inputs.hpp"

namespace whowins::stress {

/// The order of inputs: by their cases, then their numbers and characters, then the size of those.
bool is_smaller_input(const ValidInput& a, const ValidInput& b);

/// Offers `keeps` valid inputs, each smaller than the last that it kept, and none twice. It ends
/// when no change is kept, or the steps run out.
void shrink(ValidInput input, InputMaker& maker, FunctionRef<bool(const ValidInput&)> keeps,
            Budget budget);

}  // namespace whowins::stress
