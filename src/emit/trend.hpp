#pragma once

#include "emit/facts.hpp"

namespace whowins::emit {

/// 1 if it never falls as `slot` rises, -1 if it never rises, and 0 if it does not use it.
std::optional<int> trend_of(const Expr& expr, Slot slot, Facts& facts);

/// Whether a condition, once false, stays false as the number named `slot` rises.
bool stays_false(const Expr& condition, Slot slot, Facts& facts);

}  // namespace whowins::emit
