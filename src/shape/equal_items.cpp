// Tested through the engines, in tests/search/list_games_test.cpp.
#include "shape/equal_items.hpp"

#include <algorithm>

#include "shape/trees.hpp"

namespace whowins::shape {
namespace {

using rules::Clause;
using rules::Expr;
using rules::MoveRule;
using rules::Op;

/// Whether `expr` is an operation on that place of that list.
bool is_at(const Expr& expr, Op op, const Expr& list, const Expr& place) {
  return expr->op == op && same_tree(expr->operands[0], list) &&
         same_tree(expr->operands[1], place);
}

bool uses_only_the_item(const Expr& expr, const Expr& list, const Expr& place) {
  const auto is_fine = [&](const Expr& child) { return uses_only_the_item(child, list, place); };
  return is_at(expr, Op::item, list, place) ||
         (!same_tree(expr, place) && std::ranges::all_of(expr->operands, is_fine) &&
          std::ranges::all_of(expr->clauses, is_fine, &Clause::expr));
}

/// Taking out either of two equal items leaves the same sorted list.
bool treats_equal_items_alike(MoveRule move, const Expr& list, const Expr& place,
                              const rules::Rules& rules) {
  for (std::vector<Expr>& part : move.parts) {
    for (std::size_t i = 0; i < part.size(); ++i) {
      if (is_at(part[i], Op::remove, list, place)) part[i] = list;
      if (is_at(part[i], Op::replace, list, place) && rules.coordinates[i].is_sorted)
        part[i] = part[i]->operands[2];
    }
  }
  return std::ranges::all_of(
      move.expressions(), [&](const Expr& expr) { return uses_only_the_item(expr, list, place); });
}

/// It cannot fail, wherever the place is.
Clause is_first_of_its_kind(const Expr& list, const Expr& place, const Expr& first_place) {
  const Expr before = make(Op::subtract, {place, rules::number(1)});
  const Expr is_outside =
      make(Op::logical_or,
           {make(Op::less_equal, {place, make(Op::max, {first_place, rules::number(0)})}),
            make(Op::greater_equal, {place, make(Op::length, {list})})});
  const Expr differs =
      make(Op::not_equal, {make(Op::item, {list, place}), make(Op::item, {list, before})});
  return {Clause::Kind::condition, 0, make(Op::logical_or, {is_outside, differs})};
}

void skip_equal_items(MoveRule& move, const Expr& list, rules::Rules& rules) {
  for (std::size_t i = move.clauses.size(); i-- > 0;) {
    const Clause loop = move.clauses[i];
    if (!is_loop(loop)) continue;
    const auto after = move.clauses.begin() + static_cast<std::ptrdiff_t>(i) + 1;
    const Expr one = rules::number(1);
    if (same_tree(loop.expr, list)) {
      const Expr place = rules::variable(rules.variable_names.size());
      rules.variable_names.emplace_back("place");
      const Expr zero = rules::number(0);
      const Expr last = make(Op::subtract, {make(Op::length, {list}), one});
      move.clauses[i] = {
          Clause::Kind::loop, place->slot,
          rules::make({.op = Op::range, .operands = {zero, last, one}, .type = {1}})};
      move.clauses.insert(after,
                          {is_first_of_its_kind(list, place, zero),
                           {Clause::Kind::binding, loop.slot, make(Op::item, {list, place})}});
    } else if (loop.expr->op == Op::range && same_tree(loop.expr->operands[2], one)) {
      const Expr place = rules::variable(loop.slot);
      if (treats_equal_items_alike(move, list, place, rules))
        move.clauses.insert(after, is_first_of_its_kind(list, place, loop.expr->operands[0]));
    }
  }
}

}  // namespace

rules::Rules without_equal_choices(rules::Rules rules) {
  constexpr std::int64_t longest_rules = 2000;
  if (rules.terms() > longest_rules) return rules;
  for (const rules::Declaration& name : rules.coordinates) {
    if (!name.is_sorted || name.depth() != 1) continue;
    for (MoveRule& move : rules.moves)
      skip_equal_items(move, rules::variable(name.slot, {}, name.type()), rules);
  }
  return rules;
}

}  // namespace whowins::shape
