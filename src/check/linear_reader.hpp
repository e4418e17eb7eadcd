#pragma once

#include <vector>

#include "check/integer_set.hpp"
#include "rules/expression.hpp"

namespace whowins::check {

/// The rules, or an expression, are not linear or could raise an error. It names the line.
class NotLinear : public Error {
 public:
  explicit NotLinear(const std::string& message) : Error(Kind::bad_input, message) {}
};

/// In both functions, the variables of `where` are the `slots`, in order, and the expressions are
/// read only there: what would fail elsewhere does no harm. Both throw `NotLinear`.

/// The part of `where` in which `condition` is not 0.
IntegerSet read_condition(const rules::Expr& condition, const std::vector<rules::Slot>& slots,
                          const IntegerSet& where);

/// Each point of `where`, followed by the `values` that any pass through the `clauses` gives.
IntegerSet read_values(const std::vector<rules::Expr>& values,
                       const std::vector<rules::Clause>& clauses,
                       const std::vector<rules::Slot>& slots, const IntegerSet& where);

}  // namespace whowins::check
