#pragma once

#include "stress/inputs.hpp"

namespace whowins::stress {

/// Up to `count` inputs with one case, in the order of how far their numbers and lengths are, in
/// all, from the simplest. Where the problem needs more cases, that one is repeated. It gives what
/// it has when the steps run out.
std::vector<ValidInput> smallest_inputs(InputMaker& maker, std::size_t count, Budget budget);

}  // namespace whowins::stress
