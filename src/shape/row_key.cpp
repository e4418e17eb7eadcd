// Tested through the engines, in tests/search/list_games_test.cpp.
#include "shape/row_key.hpp"

#include <algorithm>

namespace whowins::shape {
namespace {

using rules::Clause;
using rules::Expr;
using rules::Op;

class KeyFinder {
 public:
  using Found = std::optional<RowKey>;

  explicit KeyFinder(std::span<const Clause> clauses) : clauses_(clauses), loop_(clauses[0]) {}

  /// `names` writes out those that were bound since the loop.
  [[nodiscard]] Found from(std::size_t index, rules::Substitution names, bool may_unroll) const {
    constexpr std::int64_t longest = 200;
    constexpr std::size_t most_unrolled = 4;
    for (; index < clauses_.size(); ++index) {
      const Clause& clause = clauses_[index];
      if (clause.expr->size > longest) continue;
      const Expr expr = substitute(clause.expr, names);
      if (expr->size > longest) continue;
      Found key;
      if (clause.kind == Clause::Kind::binding) {
        names[clause.slot] = expr;
      } else if (clause.kind == Clause::Kind::condition) {
        key = in_condition(expr);
      } else if (may_unroll && expr->op == Op::list && expr->operands.size() <= most_unrolled) {
        key = for_each_of(expr->operands, [&](const Expr& item) {
          rules::Substitution with_item = names;
          with_item[clause.slot] = item;
          return from(index + 1, with_item, false);
        });
      }
      if (key) return key;
    }
    return std::nullopt;
  }

 private:
  /// The key for when any one of the alternatives is enough.
  static Found for_each_of(const std::vector<Expr>& alternatives,
                           FunctionRef<Found(const Expr&)> key_of) {
    Found all;
    for (const Expr& alternative : alternatives) {
      Found key = key_of(alternative);
      if (!key) return std::nullopt;
      if (all) {
        if (!same_tree(key->table, all->table) || !same_tree(key->value, all->value))
          return std::nullopt;
        key->columns.insert(key->columns.end(), all->columns.begin(), all->columns.end());
      }
      all = std::move(key);
    }
    return all;
  }

  [[nodiscard]] Found in_condition(const Expr& condition) const {
    const std::vector<Expr>& sides = condition->operands;
    switch (condition->op) {
      case Op::equal: return in_equation(sides[0], sides[1]);
      case Op::logical_or:
        return for_each_of(sides, [&](const Expr& side) { return in_condition(side); });
      case Op::logical_and: {
        // A comparison with a constant, such as a colour, narrows the rows less.
        const Found first = in_condition(sides[0]);
        const Found second = in_condition(sides[1]);
        return first && (!second || !rules::is_number(first->value)) ? first : second;
      }
      case Op::member:
        if (sides[1]->op != Op::list || sides[0]->type.is_list()) return std::nullopt;
        return for_each_of(sides[1]->operands,
                           [&](const Expr& item) { return in_equation(item, sides[0]); });
      default: return std::nullopt;
    }
  }

  [[nodiscard]] Found in_equation(const Expr& a, const Expr& b) const {
    const Found key = with_sides(a, b);
    return key ? key : with_sides(b, a);
  }

  [[nodiscard]] Found with_sides(const Expr& cell, const Expr& value) const {
    const auto is_used = [&](const Clause& clause) {
      return clause.kind != Clause::Kind::condition && mentions(value, clause.slot);
    };
    if (std::ranges::any_of(clauses_, is_used)) return std::nullopt;
    if (const Expr table = table_of(cell); table && table->type.depth == 1)
      return RowKey{table, {0}, value};
    if ((cell->op != Op::item && cell->op != Op::unpack) || !rules::is_number(cell->operands[1]))
      return std::nullopt;
    const Expr table = table_of(cell->operands[0]);
    if (!table || table->type.depth != 2 || table->data.size() == 0) return std::nullopt;
    const Integer& column = cell->operands[1]->value;
    const std::int64_t width = std::ssize(table->data[0].items());
    const bool is_sound = cell->op == Op::item || cell->operands[2]->value == width;
    if (!is_sound || column < 0 || column >= width) return std::nullopt;
    return RowKey{table, {column.word()}, value};
  }

  /// Null unless `row` is the loop's row of some data.
  [[nodiscard]] Expr table_of(const Expr& row) const {
    const auto is_counter = [&](const Expr& expr) {
      return (expr->op == Op::variable || expr->op == Op::list_variable) &&
             expr->slot == loop_.slot;
    };
    if (loop_.expr->op == Op::data) return is_counter(row) ? loop_.expr : nullptr;
    const bool is_row = loop_.expr->op == Op::range && row->op == Op::item &&
                        row->operands[0]->op == Op::data && is_counter(row->operands[1]);
    return is_row ? row->operands[0] : nullptr;
  }

  std::span<const Clause> clauses_;
  const Clause& loop_;
};

}  // namespace

std::optional<RowKey> row_key(std::span<const rules::Clause> clauses) {
  const Op source = clauses[0].expr->op;
  if (source != Op::data && source != Op::range) return std::nullopt;
  return KeyFinder(clauses).from(1, {}, true);
}

}  // namespace whowins::shape
