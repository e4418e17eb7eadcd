#pragma once

#include <fmt/format.h>

#include "check/linear_reader.hpp"
#include "rules/rules.hpp"

/// Small tools for the expressions of a proof over lists.
namespace whowins::check {

using rules::Clause;
using rules::Expr;
using rules::Op;
using rules::Slot;

/// The operation, less what adds nothing, such as `+ 0` or `1 and`.
Expr combined(Op op, const Expr& a, const Expr& b);
Expr negation(const Expr& condition);
/// `test ? then : otherwise`.
Expr either(const Expr& test, const Expr& then, const Expr& otherwise);
inline bool is_the_number(const Expr& expr, int value) {
  return rules::is_number(expr) && expr->value == value;
}
inline Clause provided(const Expr& condition) { return {Clause::Kind::condition, 0, condition}; }
/// `op(term for item in list)`.
Expr over_items(Op op, const Expr& term, Slot item, const Expr& list);
Expr lies_between(const rules::Interval& ends, const Expr& value);
/// Whether `value` is allowed as an item of the list.
Expr fits_as_item(const rules::Declaration& list, const Expr& value);

/// Adds a variable. Its name is `wanted`, with `_` after it while the rules have declared that.
Slot new_variable(rules::Rules& rules, std::string wanted);

/// As `read_values` and `read_condition`, for any expressions: they throw `NotLinear` on lists.
IntegerSet values_of(std::vector<Expr> values, std::vector<Clause> clauses,
                     const std::vector<Slot>& slots, const IntegerSet& where);
IntegerSet part_where(const Expr& condition, const std::vector<Slot>& slots,
                      const IntegerSet& where);

/// The values of `expr` for some `items`, a set of one variable, and any values of its other names.
IntegerSet values_over(const Expr& expr, Slot item, const IntegerSet& items);

}  // namespace whowins::check
