#pragma once

#include <optional>
#include <span>

#include "core/budget.hpp"
#include "rules/rules.hpp"

namespace whowins::shape {

/// A loop can pass its conditions only at the turns whose key is `value`.
struct DerivedKeys {
  Datum keys;         // One for each turn: a number, or a list of numbers.
  rules::Expr value;  // It does not depend on the loop.
};

/// For the first of `clauses`: a long loop over data, or over its places, with a condition that
/// equates some function of the turn alone, as in `for w in S if w[0..2] == tail`.
std::optional<DerivedKeys> derived_keys(std::span<const rules::Clause> clauses,
                                        const rules::Rules& rules, Budget& budget);

}  // namespace whowins::shape
