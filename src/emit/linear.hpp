#pragma once

#include "emit/expressions.hpp"
#include "shape/linear_form.hpp"

namespace whowins::emit {

using shape::LinearForm;

/// As a person would write it: what is added, and then what is taken away.
Expr readable(const LinearForm& form);
/// With like terms collected throughout, so that `(n - k) + k` is `n`.
inline Expr collected(const Expr& expr) { return readable(LinearForm(expr)); }

/// `i + min(a, b - i)` as `min(i + a, b)`.
Expr with_sums_inside(const Expr& expr);

/// The number that `slot` is multiplied by in `expr`, if it is only ever added and scaled.
inline std::optional<Integer> factor_of(const Expr& expr, Slot slot) {
  return LinearForm(expr).slope(slot);
}
/// What is left of such an expression without that term.
inline Expr without_term(const Expr& expr, Slot slot) {
  return collected(substitute(expr, {{slot, rules::number(0)}}));
}
inline Expr scaled(const Integer& factor, const Expr& expr) {
  return readable(LinearForm(expr) * factor);
}

}  // namespace whowins::emit
