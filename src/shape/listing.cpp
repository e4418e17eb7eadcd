// Tested through the lines engine, in tests/search/list_games_test.cpp.
#include "shape/listing.hpp"
#include "shape/trees.hpp"

#include <algorithm>

namespace whowins::shape {
namespace {

using rules::Clause;
using rules::Expr;
using rules::Op;

void add_equations(const Expr& condition, std::vector<std::pair<Expr, Expr>>& equations) {
  const std::vector<Expr>& sides = condition->operands;
  if (condition->op == Op::equal)
    equations.insert(equations.end(), {{sides[0], sides[1]}, {sides[1], sides[0]}});
  if (condition->op != Op::logical_and) return;
  for (const Expr& side : sides) add_equations(side, equations);
}

}  // namespace

std::optional<Listing> listing_in(const Expr& condition, const rules::Rules& rules) {
  const auto reads_position = [&](const Expr& expr) {
    return std::ranges::any_of(rules.coordinates, [&](const rules::Declaration& coordinate) {
      return mentions(expr, coordinate.slot);
    });
  };
  const std::vector<Expr>& sides = condition->operands;
  if (condition->op == Op::logical_and) {
    const auto first = listing_in(sides[0], rules);
    return first ? first : listing_in(sides[1], rules);
  }
  Listing listing;
  std::vector<std::pair<Expr, Expr>> equations;
  if (condition->op == Op::member && sides[1]->op == Op::data && sides[1]->type.depth <= 2) {
    // No position is read, so a coordinate's slot is free to stand for the item.
    const Expr item = rules::variable(rules.coordinates[0].slot, {}, sides[1]->type.item());
    listing.clauses = {{Clause::Kind::loop, item->slot, sides[1]}};
    if (!item->type.is_list()) equations = {{sides[0], item}};
    for (const Expr& part : sides[0]->op == Op::list ? sides[0]->operands : std::span<const Expr>())
      equations.emplace_back(part, make(Op::item, {item, rules::number(std::ssize(equations))}));
  } else if (condition->op == Op::any_over) {
    add_equations(sides[0], equations);
    for (const Clause& clause : condition->clauses) {
      if (!reads_position(clause.expr)) {
        listing.clauses.push_back(clause);
      } else if (clause.kind == Clause::Kind::condition) {
        add_equations(clause.expr, equations);
      } else {
        return std::nullopt;
      }
    }
    std::erase_if(equations, [&](const auto& equation) { return reads_position(equation.second); });
  }
  for (const rules::Declaration& coordinate : rules.coordinates) {
    const auto found = std::ranges::find_if(equations, [&](const auto& equation) {
      return same_tree(equation.first, rules::variable(coordinate.slot));
    });
    if (found == equations.end()) return std::nullopt;
    listing.coordinates.push_back(found->second);
  }
  listing.is_data = std::ranges::count_if(listing.clauses, is_loop) == 1 &&
                    std::ranges::find_if(listing.clauses, is_loop)->expr->op == Op::data;
  return listing;
}

}  // namespace whowins::shape
