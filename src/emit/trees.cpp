#include "emit/trees.hpp"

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

Op opposite_of(Op comparison) {
  switch (comparison) {
    case Op::equal: return Op::not_equal;
    case Op::not_equal: return Op::equal;
    case Op::less: return Op::greater_equal;
    case Op::less_equal: return Op::greater;
    case Op::greater: return Op::less_equal;
    default: return Op::less;
  }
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

std::vector<Expr> chain_of(Op op, const Expr& expr) {
  if (expr->op != op) return {expr};
  std::vector<Expr> links = chain_of(op, expr->operands[0]);
  for (const Expr& link : chain_of(op, expr->operands[1])) links.push_back(link);
  return links;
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
