#pragma once

#include <optional>
#include <vector>

#include "shape/linear_game.hpp"

namespace whowins::proof {

/// For formulas such as `n % (K + 1) == 0`, which are not linear but repeat with the rules: states
/// such that, if the formulas meet the conditions of a proof there, they do everywhere. None if the
/// formulas take no remainder by a sum of parameters.
std::optional<shape::IntegerSet> deciding_states(const shape::LinearGame& game,
                                                 const rules::Rules& rules,
                                                 const std::vector<rules::Expr>& formulas);

}  // namespace whowins::proof
