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

std::optional<Integer> length_of(const Expr& list) {
  if (list->op == Op::list) return std::ssize(list->operands);
  if (list->op == Op::data) return std::ssize(list->data.items());
  return std::nullopt;
}

}  // namespace

Expr folded(const Expr& expr) {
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
      if (const auto length = length_of(operands[0])) return number(*length, expr->place);
      break;
    case Op::unpack:
    case Op::item: {
      const std::optional<Integer> length = length_of(operands[0]);
      if (!length || !is_number(operands[1])) break;
      const Integer& index = operands[1]->value;
      if (index < 0 || index >= *length) break;
      if (expr->op == Op::unpack && operands[2]->value != *length) break;
      const auto place = static_cast<std::size_t>(index.word());
      if (operands[0]->op == Op::list) return operands[0]->operands[place];
      return constant(operands[0]->data[place], expr->type, expr->place);
    }
    default: break;
  }
  return expr;
}

Expr make(Node node) {
  if (is_source(node.op)) node.type.depth = std::max(node.type.depth, 1);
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

Expr variable(Slot slot, const Place& place, Type type) {
  return make({.op = type.is_list() ? Op::list_variable : Op::variable,
               .place = place,
               .type = type,
               .slot = slot});
}

Expr constant(const Datum& value, Type type, const Place& place) {
  if (type.is_list()) return make({.op = Op::data, .place = place, .data = value, .type = type});
  return make({.op = Op::number, .place = place, .value = value.number(), .type = type});
}

Expr written_out(const Expr& expr) {
  if (expr->op != Op::data) return expr;
  Node list{.op = Op::list, .place = expr->place, .type = expr->type};
  list.operands.reserve(expr->data.size());
  for (const Datum& item : expr->data.items()) {
    list.operands.push_back(constant(item, expr->type.item(), expr->place));
  }
  return make(std::move(list));
}

Expr whole_list_of(const Node& aggregate) {
  if (aggregate.clauses.size() != 1) return nullptr;
  const Clause& loop = aggregate.clauses[0];
  const Node& term = *aggregate.operands[0];
  const bool is_item =
      (term.op == Op::variable || term.op == Op::list_variable) && term.slot == loop.slot;
  return is_item && loop.kind == Clause::Kind::loop ? loop.expr : nullptr;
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
    return (node.op == Op::variable || node.op == Op::list_variable) && node.slot == slot;
  });
}

bool same_tree(const Expr& a, const Expr& b) {
  if (a == b) return true;
  const auto same_clause = [](const Clause& x, const Clause& y) {
    return x.kind == y.kind && x.slot == y.slot && same_tree(x.expr, y.expr);
  };
  return a->op == b->op && a->size == b->size && a->value == b->value && a->slot == b->slot &&
         a->data == b->data &&
         std::equal(a->operands.begin(), a->operands.end(), b->operands.begin(), b->operands.end(),
                    same_tree) &&
         std::equal(a->clauses.begin(), a->clauses.end(), b->clauses.begin(), b->clauses.end(),
                    same_clause);
}

Expr substitute(const Expr& expr, const Substitution& values) {
  if (expr->op == Op::variable || expr->op == Op::list_variable) {
    const auto found = values.find(expr->slot);
    if (found == values.end()) return expr;
    return is_number(found->second) ? constant(found->second->value, expr->type, expr->place)
                                    : found->second;
  }
  return folded(map_children(expr, [&](const Expr& child) { return substitute(child, values); }));
}

Expr substitute(const Expr& expr, const Substitution& values, Meter& meter) {
  const double before = meter.bytes();
  const auto in_child = [&](const Expr& child) { return substitute(child, values, meter); };
  Expr result =
      expr->operands.empty() ? substitute(expr, values) : folded(map_children(expr, in_child));
  if (is_number(result)) meter.rewind(before);  // Its operands are gone.
  if (result != expr) meter.add(bytes_for_a_node + extra_bytes(result->value));
  return result;
}

}  // namespace whowins::rules
