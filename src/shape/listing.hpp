#pragma once

#include <optional>
#include <vector>

#include "rules/rules.hpp"

namespace whowins::shape {

/// Positions, one for each choice of the clauses. None of its expressions reads the position.
struct Listing {
  std::vector<rules::Clause> clauses{};
  std::vector<rules::Expr> coordinates{};
  /// Its only loop is over data.
  bool is_data = false;
};

/// One that has every position where the condition holds, as for `[x, y] in S` and
/// `any(x == a and y == b for [a, b] in S)`.
std::optional<Listing> listing_in(const rules::Expr& condition, const rules::Rules& rules);

}  // namespace whowins::shape
