#pragma once

#include "emit/trees.hpp"

namespace whowins::emit {

/// An expression as a sum of multiples of its parts that are no sums.
struct Terms {
  explicit Terms(const Expr& expr) { add(expr, 1); }
  Terms() = default;

  void add(const Expr& expr, const Integer& factor);
  [[nodiscard]] Expr sum() const;

  std::vector<std::pair<Integer, Expr>> terms;
  Integer constant;
};

/// With like terms collected throughout, so that `(n - k) + k` is `n`.
Expr collected(const Expr& expr);

/// `i + min(a, b - i)` as `min(i + a, b)`.
Expr with_sums_inside(const Expr& expr);

/// The number that `slot` is multiplied by in `expr`, if it is only ever added and scaled.
std::optional<Integer> factor_of(const Expr& expr, Slot slot);
/// What is left of such an expression without that term.
Expr without_term(const Expr& expr, Slot slot);
Expr scaled(const Integer& factor, const Expr& expr);

}  // namespace whowins::emit
