#pragma once

#include "rules/rules.hpp"

namespace whowins::shape {

/// The same moves in the same order, but nested loops run only where later linear conditions can
/// hold: `for j in 0..99 if a <= i + j` starts at `max(0, a - i)`.
rules::MoveRule with_narrow_loops(rules::MoveRule move);

}  // namespace whowins::shape
