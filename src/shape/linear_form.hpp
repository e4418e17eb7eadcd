#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "shape/bounds.hpp"

namespace whowins::shape {

/// A constant plus multiples of atoms. An atom is a variable, or any expression that is not a sum
/// or a constant multiple. However a sum was spelled, like terms meet here.
class LinearForm {
 public:
  using Term = std::pair<rules::Expr, Integer>;

  LinearForm() = default;
  explicit LinearForm(Integer constant) : constant_(std::move(constant)) {}
  explicit LinearForm(const rules::Expr& expr);
  static LinearForm of_variable(rules::Slot slot) { return LinearForm(rules::variable(slot)); }

  [[nodiscard]] const Integer& constant() const { return constant_; }
  [[nodiscard]] const std::vector<Term>& terms() const { return terms_; }
  [[nodiscard]] bool is_constant() const { return terms_.empty(); }
  [[nodiscard]] bool mentions(rules::Slot slot) const;
  [[nodiscard]] Integer coefficient(const rules::Expr& atom) const;
  /// None if the variable also stands inside another atom.
  [[nodiscard]] std::optional<Integer> slope(rules::Slot slot) const;
  [[nodiscard]] LinearForm without(const rules::Expr& atom) const;
  [[nodiscard]] LinearForm without(rules::Slot slot) const {
    return without(rules::variable(slot));
  }
  /// Each coefficient and the constant divided by `divisor`, rounding down.
  [[nodiscard]] LinearForm divided(const Integer& divisor) const;
  [[nodiscard]] rules::Expr to_expr() const;

  friend LinearForm operator+(LinearForm a, const LinearForm& b);
  friend LinearForm operator*(LinearForm a, const Integer& factor);
  friend LinearForm operator-(const LinearForm& a, const LinearForm& b) { return a + b * -1; }
  friend LinearForm operator+(const LinearForm& a, const Integer& b) { return a + LinearForm(b); }
  friend bool operator==(const LinearForm& a, const LinearForm& b);

 private:
  Integer constant_;
  std::vector<Term> terms_;
};

/// `expr` with like terms gathered in every sum inside it.
rules::Expr simplify(const rules::Expr& expr);

/// Forms that are all at least 0 exactly when `condition` holds; none unless it is a comparison
/// other than `!=`.
std::optional<std::vector<LinearForm>> as_inequalities(const rules::Expr& condition);

/// The same inequality with a `min`, `max` or division by a constant taken apart, as far as that
/// leaves a conjunction.
std::vector<LinearForm> take_apart(const LinearForm& at_least_zero);

/// True only if `goal` >= 0 at all integers where every fact is >= 0.
bool implies(const std::vector<LinearForm>& facts, const LinearForm& goal);

/// True only if `form` never falls as one variable grows, while all stay within `known`.
bool never_falls(const LinearForm& form, rules::Slot slot, const KnownBounds& known = {});
/// The same, given whether an expression is always at least a number.
bool never_falls(const LinearForm& form, rules::Slot slot,
                 FunctionRef<bool(const rules::Expr&, int)> is_at_least);

}  // namespace whowins::shape
