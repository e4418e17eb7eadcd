#pragma once

#include <vector>

#include "rules/expression.hpp"

namespace whowins::check {

/// An expression that C++'s operators can build on.
struct Term {
  // NOLINTBEGIN(*-explicit-*): a fact should read as it would on paper.
  Term(rules::Expr own) : expr(std::move(own)) {}
  Term(const Integer& value) : expr(rules::number(value)) {}
  Term(int value) : expr(rules::number(value)) {}
  // NOLINTEND(*-explicit-*)

  static Term of(rules::Op op, std::vector<rules::Expr> operands) {
    return folded(rules::make(op, std::move(operands)));
  }
  static Term choice(const Term& test, const Term& then, const Term& otherwise) {
    return of(rules::Op::choice, {test.expr, then.expr, otherwise.expr});
  }
  [[nodiscard]] Term with(rules::Op op, const Term& other) const {
    return of(op, {expr, other.expr});
  }
  [[nodiscard]] Term is(const Term& other) const { return with(rules::Op::equal, other); }

  friend Term operator+(const Term& a, const Term& b) { return a.with(rules::Op::add, b); }
  friend Term operator-(const Term& a, const Term& b) { return a.with(rules::Op::subtract, b); }
  friend Term operator*(const Term& a, const Term& b) { return a.with(rules::Op::multiply, b); }
  friend Term operator/(const Term& a, const Term& b) { return a.with(rules::Op::divide, b); }
  friend Term operator%(const Term& a, const Term& b) { return a.with(rules::Op::remainder, b); }
  friend Term operator<(const Term& a, const Term& b) { return a.with(rules::Op::less, b); }
  friend Term operator<=(const Term& a, const Term& b) { return a.with(rules::Op::less_equal, b); }
  friend Term operator>(const Term& a, const Term& b) { return b < a; }
  friend Term operator>=(const Term& a, const Term& b) { return b <= a; }
  friend Term operator&(const Term& a, const Term& b) { return a.with(rules::Op::logical_and, b); }
  friend Term operator|(const Term& a, const Term& b) { return a.with(rules::Op::logical_or, b); }
  friend Term operator!(const Term& a) { return of(rules::Op::logical_not, {a.expr}); }

  rules::Expr expr;
};

/// The operands of a chain of `or`, or else the expression alone.
inline std::vector<rules::Expr> alternatives_of(rules::Expr expr) {
  std::vector<rules::Expr> later;
  for (; expr->op == rules::Op::logical_or; expr = rules::Expr(expr->operands[0]))
    later.push_back(expr->operands[1]);
  later.push_back(expr);
  return {later.rbegin(), later.rend()};
}

}  // namespace whowins::check
