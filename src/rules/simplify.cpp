#include "rules/simplify.hpp"

#include <algorithm>

#include "rules/evaluator.hpp"
#include "rules/syntax.hpp"

namespace whowins::rules {
namespace {

/// In nodes or items. Longer lists are better off as data.
constexpr std::int64_t short_list = 100;

/// Plain rules stay as they were written, since certificates hold their text.
bool is_worth_working_out(const Node& node, const Rules& rules) {
  if (is_list_function(node.op) || node.op == Op::comprehension) return true;
  if (node.op == Op::list) return node.type.depth > 1;
  if (!is_aggregate(node.op)) return false;
  const auto is_nested = [](const Clause& clause) { return clause.expr->type.depth > 1; };
  return node.op > Op::all_over || node.operands.size() > 1 ||
         std::ranges::any_of(node.clauses, is_nested) ||
         rules.variable_names[node.clauses[0].slot] == unnamed_item;
}

/// The items, if this is a short list of numbers that is written out or known.
std::optional<std::vector<Expr>> short_items_of(const Expr& list) {
  const bool is_short = list->op == Op::list
                            ? list->size <= short_list
                            : list->op == Op::data && list->data.weight() <= short_list;
  return is_short ? std::optional(written_out(list)->operands) : std::nullopt;
}

/// The items of each row, if those are short lists of numbers, all of one length.
std::optional<std::vector<std::vector<Expr>>> rows_of(const Expr& table) {
  const auto rows = table->type.depth == 2 ? short_items_of(table) : std::nullopt;
  if (!rows || rows->empty()) return std::nullopt;
  std::vector<std::vector<Expr>> items;
  for (const Expr& row : *rows) {
    const auto row_items = short_items_of(row);
    if (!row_items || (!items.empty() && row_items->size() != items[0].size())) return std::nullopt;
    items.push_back(*row_items);
  }
  return items;
}

Expr all_equal(const std::vector<Expr>& a, const std::vector<Expr>& b, const Place& place) {
  if (a.size() != b.size() || a.empty()) return number(a.size() == b.size(), place);
  Expr all = make(Op::equal, {a[0], b[0]}, place);
  for (std::size_t i = 1; i < a.size(); ++i) {
    all = make(Op::logical_and, {all, make(Op::equal, {a[i], b[i]}, place)}, place);
  }
  return all;
}

Expr without_compared_tuples(const Expr& expr) {
  const Op op = expr->op;
  const bool compares =
      (op == Op::equal || op == Op::not_equal) && expr->operands[0]->op == Op::order;
  if (!compares && op != Op::member) return expr;
  const std::vector<Expr>& sides = compares ? expr->operands[0]->operands : expr->operands;
  const auto left = sides[0]->type.depth == 1 ? short_items_of(sides[0]) : std::nullopt;
  if (!left) return expr;
  if (const auto right = compares ? short_items_of(sides[1]) : std::nullopt) {
    const Expr same = all_equal(*left, *right, expr->place);
    return op == Op::equal ? same : make(Op::logical_not, {same}, expr->place);
  }
  Expr any;
  for (const auto& row : rows_of(sides[1]).value_or(std::vector<std::vector<Expr>>{})) {
    const Expr same = all_equal(*left, row, expr->place);
    any = any ? make(Op::logical_or, {any, same}, expr->place) : same;
  }
  return any ? any : expr;
}

class TupleRemover {
 public:
  explicit TupleRemover(Rules& rules) : rules_(rules) {}

  Expr in(const Expr& expr) {
    if (!any_node(expr, [](const Node& node) { return node.type.is_list(); })) return expr;
    if (expr->clauses.empty()) {
      return without_compared_tuples(
          map_children(expr, [&](const Expr& child) { return in(child); }));
    }
    Node node = *expr;
    const Substitution tuples = in(node.clauses);
    for (Expr& operand : node.operands) operand = in(operand, tuples);
    return make(std::move(node));
  }

  Expr in(const Expr& expr, const Substitution& tuples) {
    return in(tuples.empty() ? expr : substitute(expr, tuples));
  }

  /// Returns what now stands for the names that it took out.
  Substitution in(std::vector<Clause>& clauses) {
    Substitution tuples;
    for (Clause& clause : clauses) {
      clause.expr = in(clause.expr, tuples);
      if (clause.kind == Clause::Kind::binding && clause.expr->type.is_list() &&
          short_items_of(clause.expr)) {
        tuples[clause.slot] = clause.expr;
        clause = {Clause::Kind::condition, 0, number(1)};
      } else if (clause.kind == Clause::Kind::loop) {
        loop_over_places(clause, tuples);
      }
    }
    return tuples;
  }

 private:
  /// A loop over rows becomes one over their places, and a row the list of each column's item.
  void loop_over_places(Clause& loop, Substitution& tuples) {
    const auto rows = rows_of(loop.expr);
    if (!rows) return;
    const Place place = loop.expr->place;
    const Type type = loop.expr->type.item();
    const auto list = [&](std::vector<Expr> items) {
      return make({.op = Op::list, .place = place, .operands = std::move(items), .type = type});
    };
    const Slot index = rules_.variable_names.size();
    rules_.variable_names.push_back("_row" + std::to_string(index));
    std::vector<Expr> row;
    for (std::size_t column = 0; column < rows->front().size(); ++column) {
      std::vector<Expr> items;
      for (const std::vector<Expr>& each : *rows) items.push_back(each[column]);
      row.push_back(make(Op::item, {list(items), variable(index, place)}, place));
    }
    std::vector<Expr> places;
    places.reserve(rows->size());
    for (std::int64_t i = 0; i < std::ssize(*rows); ++i) places.push_back(number(i, place));
    tuples[loop.slot] = list(row);
    loop = {Clause::Kind::loop, index, make(Op::list, places, place)};
  }

  Rules& rules_;
};

}  // namespace

bool has_names_beside(const Expr& expr, std::set<Slot> known) {
  return any_node(expr, [&](const Node& node) {
    for (const Clause& clause : node.clauses) {
      if (clause.kind != Clause::Kind::condition) known.insert(clause.slot);
    }
    const bool is_name = node.op == Op::variable || node.op == Op::list_variable;
    return is_name ? !known.contains(node.slot) : node.op >= Op::total;
  });
}

Expr with_lists_worked_out(const Expr& expr, const Rules& rules, Budget& budget) {
  if (is_worth_working_out(*expr, rules) && !has_names_beside(expr, {})) {
    try {
      Budget brief = budget.with_steps(Budget::steps_in_a_second);
      const Datum value = Evaluator(rules, brief).datum(expr);
      if (!value.is_list() || value.index() != nullptr)
        return constant(value, expr->type, expr->place);
      return constant(Datum::indexed({value.items().begin(), value.items().end()}), expr->type,
                      expr->place);
    } catch (const Error&) {
      budget.check();
      return expr;
    }
  }
  const Expr changed = map_children(
      expr, [&](const Expr& child) { return with_lists_worked_out(child, rules, budget); });
  return changed == expr ? expr : folded(changed);
}

void take_tuples_apart(Rules& rules) {
  const auto has_tuples = [](const Expr& expr) {
    return any_node(expr, [](const Node& node) {
      return node.type.depth > 1 || node.op == Op::order || node.op == Op::unpack;
    });
  };
  TupleRemover remover(rules);
  for (MoveRule& move : rules.moves) {
    if (std::ranges::none_of(move.expressions(), has_tuples)) continue;
    std::vector<Clause> clauses = std::exchange(move.clauses, {});
    const Substitution tuples = remover.in(clauses);
    move.change_expressions([&](const Expr& expr) { return remover.in(expr, tuples); });
    move.clauses = std::move(clauses);
  }
  for (Ending& ending : rules.endings) {
    if (has_tuples(ending.condition)) ending.condition = remover.in(ending.condition);
  }
}

}  // namespace whowins::rules
