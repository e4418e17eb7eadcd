#include "rules/expression.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "rules/arithmetic.hpp"

namespace whowins::rules {
namespace {

Expr as_condition(const Expr& expr) {
  const Op op = expr->op;
  const bool is_condition = is_comparison(op) || op == Op::logical_and || op == Op::logical_or ||
                            op == Op::logical_not || op == Op::member || op == Op::isprime;
  if (is_condition) return expr;
  if (is_number(expr)) return number(expr->value != 0, expr->place);
  return make(Op::not_equal, {expr, number(0)}, expr->place);
}

/// One step of constant folding, for a node whose children are folded already.
Expr fold(const Expr& expr) {
  const std::vector<Expr>& operands = expr->operands;
  if (is_arithmetic(expr->op) && std::all_of(operands.begin(), operands.end(), is_number)) {
    // Folding has no budget, so a huge power is left to the evaluator, which has.
    constexpr std::int64_t widest_power = 1 << 16;
    if (expr->op == Op::power &&
        operands[1]->value * (operands[0]->value.bit_length() - 1) > widest_power)
      return expr;
    try {
      return number(calculate(expr->op, operands.front()->value, operands.back()->value),
                    expr->place);
    } catch (const Fault&) {
      return expr;
    }
  }
  switch (expr->op) {
    case Op::logical_and:
    case Op::logical_or: {
      if (!is_number(operands[0])) break;
      const bool decides = (operands[0]->value != 0) == (expr->op == Op::logical_or);
      return as_condition(operands[decides ? 0 : 1]);
    }
    case Op::choice:
      if (!is_number(operands[0])) break;
      return operands[operands[0]->value != 0 ? 1 : 2];
    case Op::length:
      if (operands[0]->op != Op::list) break;
      return number(std::ssize(operands[0]->operands), expr->place);
    case Op::item: {
      if (operands[0]->op != Op::list || !is_number(operands[1])) break;
      const Integer& index = operands[1]->value;
      if (index < 0 || index >= std::ssize(operands[0]->operands)) break;
      return operands[0]->operands[static_cast<std::size_t>(index.word())];
    }
    default: break;
  }
  return expr;
}

}  // namespace

Expr make(Node node) {
  node.depth = 1;
  node.size = 1;
  const auto count = [&](const Expr& child) {
    node.depth = std::max(node.depth, child->depth + 1);
    node.size += child->size;
  };
  for (const Expr& operand : node.operands) count(operand);
  for (const Clause& clause : node.clauses) count(clause.expr);
  node.depth += static_cast<int>(node.clauses.size());  // Each is a level of the evaluation.
  return std::make_shared<const Node>(std::move(node));
}

Expr make(Op op, std::vector<Expr> operands, const Place& place) {
  return make({.op = op, .place = place, .operands = std::move(operands)});
}

Expr number(Integer value, const Place& place) {
  return make({.op = Op::number, .place = place, .value = std::move(value)});
}

Expr variable(Slot slot, const Place& place) {
  return make({.op = Op::variable, .place = place, .slot = slot});
}

Expr map_children(const Expr& expr, FunctionRef<Expr(const Expr&)> change) {
  if (expr->operands.empty()) return expr;
  std::optional<Node> changed;  // Copied only when it must be: a list may be long.
  const auto copy = [&]() -> Node& { return changed ? *changed : changed.emplace(*expr); };
  for (std::size_t i = 0; i < expr->clauses.size(); ++i) {
    const Expr& old = expr->clauses[i].expr;
    if (Expr child = change(old); child != old) copy().clauses[i].expr = std::move(child);
  }
  for (std::size_t i = 0; i < expr->operands.size(); ++i) {
    const Expr& old = expr->operands[i];
    if (Expr child = change(old); child != old) copy().operands[i] = std::move(child);
  }
  return changed ? make(std::move(*changed)) : expr;
}

bool any_node(const Expr& expr, FunctionRef<bool(const Node&)> test) {
  return test(*expr) ||
         std::any_of(expr->operands.begin(), expr->operands.end(),
                     [&](const Expr& operand) { return any_node(operand, test); }) ||
         std::any_of(expr->clauses.begin(), expr->clauses.end(),
                     [&](const Clause& clause) { return any_node(clause.expr, test); });
}

bool mentions(const Expr& expr, Slot slot) {
  return any_node(expr, [&](const Node& node) {
    return (node.op == Op::variable || node.op == Op::list_parameter) && node.slot == slot;
  });
}

bool same_tree(const Expr& a, const Expr& b) {
  if (a == b) return true;
  const auto same_clause = [](const Clause& x, const Clause& y) {
    return x.kind == y.kind && x.slot == y.slot && same_tree(x.expr, y.expr);
  };
  return a->op == b->op && a->size == b->size && a->value == b->value && a->slot == b->slot &&
         std::equal(a->operands.begin(), a->operands.end(), b->operands.begin(), b->operands.end(),
                    same_tree) &&
         std::equal(a->clauses.begin(), a->clauses.end(), b->clauses.begin(), b->clauses.end(),
                    same_clause);
}

Expr substitute(const Expr& expr, const Substitution& values) {
  if (expr->op == Op::variable || expr->op == Op::list_parameter) {
    const auto found = values.find(expr->slot);
    if (found == values.end()) return expr;
    return is_number(found->second) ? number(found->second->value, expr->place) : found->second;
  }
  return fold(map_children(expr, [&](const Expr& child) { return substitute(child, values); }));
}

Expr substitute(const Expr& expr, const Substitution& values, Meter& meter) {
  const double before = meter.bytes();
  const auto in_child = [&](const Expr& child) { return substitute(child, values, meter); };
  Expr result =
      expr->operands.empty() ? substitute(expr, values) : fold(map_children(expr, in_child));
  if (is_number(result)) meter.rewind(before);  // Its operands are gone.
  if (result != expr) meter.add(bytes_for_a_node + extra_bytes(result->value));
  return result;
}

}  // namespace whowins::rules
