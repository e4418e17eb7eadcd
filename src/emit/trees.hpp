#pragma once

#include <set>
#include <span>

#include "emit/shape.hpp"

/// Small tools for building and reading expressions.
namespace whowins::emit {

Expr op_of(Op op, std::vector<Expr> operands, rules::Type type = {});
inline Expr at_most(const Expr& a, const Expr& b) { return op_of(Op::less_equal, {a, b}); }
inline Expr minus(const Expr& a, const Expr& b) { return op_of(Op::subtract, {a, b}); }
inline Expr length_of(const Expr& list) { return op_of(Op::length, {list}); }
inline Expr name_of(const Declaration& name) { return rules::variable(name.slot, {}, name.type()); }
inline Expr name_of(const Clause& clause) {
  const bool is_loop = clause.kind == Clause::Kind::loop;
  return rules::variable(clause.slot, {}, is_loop ? clause.expr->type.item() : clause.expr->type);
}
inline Clause only_if(const Expr& condition) { return {Clause::Kind::condition, 0, condition}; }

inline bool is_name(const Expr& expr) {
  return expr->op == Op::variable || expr->op == Op::list_variable;
}
inline bool is_name(const Expr& expr, Slot slot) { return is_name(expr) && expr->slot == slot; }
inline bool is_number(const Expr& expr, int value) {
  return rules::is_number(expr) && expr->value == value;
}
inline bool is_loop(const Clause& clause) { return clause.kind == Clause::Kind::loop; }
/// Whether its value is a `bool` in C++.
bool is_test(Op op);
Op opposite_of(Op comparison);

/// The names that it uses and does not itself introduce.
std::set<Slot> free_names(const Expr& expr);
bool mentions_any(const Expr& expr, const std::set<Slot>& slots);
/// The operands of a chain of one operation, such as `a and b and c`.
std::vector<Expr> chain_of(Op op, const Expr& expr);
/// What each `let` among the clauses stands for, with earlier ones written out. A large one is
/// left out, and so stays a name.
rules::Substitution lets_of(std::span<const Clause> clauses);

}  // namespace whowins::emit
