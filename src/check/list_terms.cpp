#include "check/list_terms.hpp"

#include <algorithm>

#include "rules/features.hpp"

namespace whowins::check {
namespace {

Expr item_by_item(const Expr& expr) {
  constexpr std::size_t most_items = 1000;
  if (expr->op == Op::data && expr->data.size() > most_items) {
    throw NotLinear(expr->place.describe("note", "this list is too long for a proof"));
  }
  return map_children(written_out(expr), [](const Expr& child) { return item_by_item(child); });
}

}  // namespace

Expr combined(Op op, const Expr& a, const Expr& b) {
  const bool is_sum = op == Op::add || op == Op::subtract;
  if (is_sum && is_the_number(b, 0)) return a;
  if (op == Op::add && is_the_number(a, 0)) return b;
  if (op == Op::multiply) {
    for (const auto& [factor, other] : {std::pair(a, b), std::pair(b, a)}) {
      if (is_the_number(factor, 1)) return other;
      if (is_the_number(factor, 0) && other->operands.empty()) return factor;
    }
  }
  if (op == Op::logical_and && is_the_number(b, 1))
    return folded(make(Op::logical_and, {b, a}, a->place));
  return folded(make(op, {a, b}, a->place));
}

Expr negation(const Expr& condition) {
  return folded(make(Op::logical_not, {condition}, condition->place));
}

Expr either(const Expr& test, const Expr& then, const Expr& otherwise) {
  return folded(make(Op::choice, {test, then, otherwise}, test->place));
}

Expr over_items(Op op, const Expr& term, Slot item, const Expr& list) {
  return rules::make({.op = op,
                      .place = term->place,
                      .operands = {term},
                      .clauses = {{Clause::Kind::loop, item, list}}});
}

Expr lies_between(const rules::Interval& ends, const Expr& value) {
  const Expr yes = rules::number(1);
  return combined(Op::logical_and, ends.lowest ? combined(Op::less_equal, ends.lowest, value) : yes,
                  ends.highest ? combined(Op::less_equal, value, ends.highest) : yes);
}

Expr fits_as_item(const rules::Declaration& list, const Expr& value) {
  if (list.alphabet.empty()) return lies_between({list.lowest, list.highest}, value);
  Expr is_letter = rules::number(0);
  for (const unsigned char letter : list.alphabet) {
    is_letter =
        combined(Op::logical_or, is_letter, combined(Op::equal, value, rules::number(int{letter})));
  }
  return is_letter;
}

Slot new_variable(rules::Rules& rules, std::string wanted) {
  while (std::ranges::count(rules.variable_names, wanted) > 0 || rules.definitions.contains(wanted))
    wanted += '_';
  rules.variable_names.push_back(std::move(wanted));
  return rules.variable_names.size() - 1;
}

IntegerSet values_of(std::vector<Expr> values, std::vector<Clause> clauses,
                     const std::vector<Slot>& slots, const IntegerSet& where) {
  if (where.is_empty()) return where.with_free(where.variables(), values.size());
  for (Clause& clause : clauses) clause.expr = item_by_item(clause.expr);
  for (Expr& value : values) {
    value = item_by_item(value);
    if (!is_plain(rules::make({.op = Op::any_over, .operands = {value}, .clauses = clauses})))
      throw NotLinear(value->place.describe("note", "a proof cannot read this use of lists"));
  }
  return read_values(values, clauses, slots, where);
}

IntegerSet part_where(const Expr& condition, const std::vector<Slot>& slots,
                      const IntegerSet& where) {
  if (!is_plain(condition))
    throw NotLinear(condition->place.describe("note", "a proof cannot read this use of lists"));
  return read_condition(item_by_item(condition), slots, where);
}

IntegerSet values_over(const Expr& expr, Slot item, const IntegerSet& items) {
  std::vector<Slot> slots{item};
  any_node(expr, [&](const rules::Node& node) {
    if (node.op == Op::variable && std::ranges::count(slots, node.slot) == 0)
      slots.push_back(node.slot);
    return false;
  });
  return values_of({expr}, {}, slots, items.with_free(1, slots.size() - 1))
      .without(0, slots.size());
}

}  // namespace whowins::check
