#pragma once

#include "emit/facts.hpp"

namespace whowins::emit {

/// Whether it never falls as `slot` rises, or with a `way` of -1 never rises.
bool goes_one_way(const Expr& expr, int way, Slot slot, Facts& facts);

/// Whether a condition, once false, stays false as the number named `slot` rises.
bool stays_false(const Expr& condition, Slot slot, Facts& facts);

}  // namespace whowins::emit
