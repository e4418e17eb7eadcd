#pragma once

#include <set>
#include <span>

#include "emit/ranges.hpp"
#include "shape/trees.hpp"

/// Small tools for building and reading expressions.
namespace whowins::emit {

using shape::chain_of;
using shape::is_loop;
using shape::opposite_of;

Expr op_of(Op op, std::vector<Expr> operands, rules::Type type = {});
inline Expr at_most(const Expr& a, const Expr& b) { return op_of(Op::less_equal, {a, b}); }
inline Expr minus(const Expr& a, const Expr& b) { return op_of(Op::subtract, {a, b}); }
inline Expr length_of(const Expr& list) { return op_of(Op::length, {list}); }
inline Expr name_of(const Declaration& name) { return rules::variable(name.slot, {}, name.type()); }
inline Expr name_of(const Clause& clause) {
  return rules::variable(clause.slot, {},
                         is_loop(clause) ? clause.expr->type.item() : clause.expr->type);
}
inline Clause only_if(const Expr& condition) { return {Clause::Kind::condition, 0, condition}; }

inline bool is_name(const Expr& expr) {
  return expr->op == Op::variable || expr->op == Op::list_variable;
}
inline bool is_name(const Expr& expr, Slot slot) { return is_name(expr) && expr->slot == slot; }
inline bool is_number(const Expr& expr, int value) {
  return rules::is_number(expr) && expr->value == value;
}
/// Whether its value is a `bool` in C++.
bool is_test(Op op);

/// The names that it uses and does not itself introduce.
std::set<Slot> free_names(const Expr& expr);
bool mentions_any(const Expr& expr, const std::set<Slot>& slots);
/// What each `let` among the clauses stands for, with earlier ones written out. A large one is
/// left out, and so stays a name.
rules::Substitution lets_of(std::span<const Clause> clauses);

}  // namespace whowins::emit
