#include "emit/expressions.hpp"

#include <utility>

namespace whowins::emit {

Expr op_of(Op op, std::vector<Expr> operands, rules::Type type) {
  return folded(rules::make({.op = op, .operands = std::move(operands), .type = type}));
}

bool is_test(Op op) {
  return is_comparison(op) || op == Op::logical_and || op == Op::logical_or ||
         op == Op::logical_not || op == Op::member || op == Op::isprime || op == Op::any_over ||
         op == Op::all_over || (Op::tree <= op && op <= Op::increasing) ||
         (Op::wins <= op && op <= Op::draws);
}

std::set<Slot> free_names(const Expr& expr) {
  if (is_name(expr)) return {expr->slot};
  std::set<Slot> names;
  for (const Expr& operand : expr->operands) names.merge(free_names(operand));
  for (const Clause& clause : expr->clauses) names.merge(free_names(clause.expr));
  for (const Clause& clause : expr->clauses) {
    if (clause.kind != Clause::Kind::condition) names.erase(clause.slot);
  }
  return names;
}

bool mentions_any(const Expr& expr, const std::set<Slot>& slots) {
  return std::ranges::any_of(free_names(expr), [&](Slot slot) { return slots.contains(slot); });
}

rules::Substitution lets_of(std::span<const Clause> clauses) {
  constexpr std::int64_t largest = 200;
  rules::Substitution lets;
  for (const Clause& clause : clauses) {
    if (clause.kind != Clause::Kind::binding) continue;
    if (Expr value = substitute(clause.expr, lets); value->size <= largest) {
      lets[clause.slot] = std::move(value);
    }
  }
  return lets;
}

}  // namespace whowins::emit
