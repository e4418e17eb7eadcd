#pragma once

#include "emit/facts.hpp"

namespace whowins::emit {

/// Whether a condition, once false, stays false as the number named `slot` rises.
bool stays_false(const Expr& condition, Slot slot, Facts& facts);

/// The number that `slot` is multiplied by in `expr`, if it is only ever added and scaled.
std::optional<Integer> factor_of(const Expr& expr, Slot slot);

}  // namespace whowins::emit
