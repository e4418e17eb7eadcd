#pragma once

#include <vector>

#include "rules/rules.hpp"

namespace whowins::shape {

/// Splits of one heap into `a` and `total - a`, for every `a` from `first`  to `last`.
/// All are expressions of the heap, and both parts are in range.
struct Cut {
  rules::Place place;
  rules::Expr total;
  rules::Expr first;
  rules::Expr last;
};

struct Cuts {
  std::vector<Cut> cuts;
  /// The same rules with only the moves that are not cuts.
  rules::Rules others;
};

/// Throws `Obstacle` unless the bound rules have one heap and some cut.
Cuts read_cuts(const rules::Rules& rules);

}  // namespace whowins::shape
