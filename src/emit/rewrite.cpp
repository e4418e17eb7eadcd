#include "emit/rewrite.hpp"

#include <utility>

#include "emit/linear.hpp"
#include "emit/writer.hpp"
#include "rules/syntax.hpp"

namespace whowins::emit {
namespace {

std::vector<Clause> flattened(const std::vector<Clause>& clauses) {
  std::vector<Clause> flat;
  for (const Clause& clause : clauses) {
    if (clause.kind == Clause::Kind::condition) {
      for (const Expr& part : chain_of(Op::logical_and, clause.expr)) flat.push_back(only_if(part));
    } else if (is_loop(clause) && clause.expr->op == Op::comprehension) {
      flat.insert(flat.end(), clause.expr->clauses.begin(), clause.expr->clauses.end());
      flat.push_back({Clause::Kind::binding, clause.slot, clause.expr->operands[0]});
    } else {
      flat.push_back(clause);
    }
  }
  return flat;
}

Expr neighbours_as_loop(const Expr& call, Model& model) {
  const Clause edges{Clause::Kind::loop, model.new_name("edge"), call->operands[0]};
  const auto end = [&](int place) {
    return op_of(Op::unpack, {name_of(edges), rules::number(place), rules::number(2)});
  };
  const auto is_here = [&](int place) { return op_of(Op::equal, {end(place), call->operands[1]}); };
  return rules::make({.op = Op::comprehension,
                      .operands = {op_of(Op::choice, {is_here(0), end(1), end(0)})},
                      .clauses = {edges, only_if(op_of(Op::logical_or, {is_here(0), is_here(1)}))},
                      .type = call->type});
}

/// `[a, b] == [c, d]` as `a == c and b == d`.
Expr with_tuples_apart(const Expr& expr) {
  constexpr std::size_t few = 4;
  if ((expr->op != Op::equal && expr->op != Op::not_equal) || expr->operands[0]->op != Op::order)
    return expr;
  const Expr left = written_out(expr->operands[0]->operands[0]);
  const Expr right = written_out(expr->operands[0]->operands[1]);
  if (left->op != Op::list || right->op != Op::list || left->type.depth > 1 ||
      left->operands.size() != right->operands.size() || left->operands.size() > few) {
    return expr;
  }
  Expr all = rules::number(1);
  for (std::size_t i = 0; i < left->operands.size(); ++i) {
    all = op_of(Op::logical_and, {all, op_of(Op::equal, {left->operands[i], right->operands[i]})});
  }
  return expr->op == Op::equal ? all : op_of(Op::logical_not, {all});
}

void unroll(rules::MoveRule move, std::size_t copies, std::vector<rules::MoveRule>& moves) {
  constexpr std::size_t most_copies = 16;
  for (auto clause = move.clauses.begin(); clause != move.clauses.end(); ++clause) {
    const Expr source = clause->expr;
    if (!is_loop(*clause) || source->type.depth != 2) continue;
    const Expr rows = written_out(source);
    if (rows->op != Op::list || rows->operands.size() * copies > most_copies) continue;
    const Slot slot = clause->slot;
    move.clauses.erase(clause);
    for (const Expr& row : rows->operands) {
      rules::MoveRule copy = move;
      copy.change_expressions([&](const Expr& expr) { return substitute(expr, {{slot, row}}); });
      unroll(std::move(copy), copies * rows->operands.size(), moves);
    }
    return;
  }
  // Numbers that have names only by unrolling are clearer without.
  rules::Substitution numbers;
  std::erase_if(move.clauses, [&](const Clause& clause) {
    const bool goes = clause.kind == Clause::Kind::binding && rules::is_number(clause.expr);
    if (goes) numbers[clause.slot] = clause.expr;
    return goes;
  });
  move.change_expressions([&](const Expr& expr) {
    return copies > 1 ? collected(substitute(expr, numbers)) : substitute(expr, numbers);
  });
  moves.push_back(std::move(move));
}

/// Whether it is the same for each `place` that holds one value in the sorted `list`; or, if it
/// `gets_sorted`, has the same items.
bool goes_by_value(const Expr& expr, Slot list, Slot place, bool gets_sorted) {
  const Op op = expr->op;
  const std::vector<Expr>& operands = expr->operands;
  const bool is_at_place = (op == Op::item || op == Op::remove || op == Op::replace) &&
                           is_name(operands[0], list) && is_name(operands[1], place);
  if (is_at_place)
    return op != Op::replace || (gets_sorted && goes_by_value(operands[2], list, place, false));
  const auto inside = [&](const Expr& part) {
    return goes_by_value(part, list, place, op == Op::sorted || (op == Op::join && gets_sorted));
  };
  return !is_name(expr, place) && std::ranges::all_of(operands, inside) &&
         std::ranges::all_of(expr->clauses, inside, &Clause::expr);
}

void skip_equal_items(Model& model, rules::MoveRule& move, const Expr& list) {
  const auto item = [&](const Expr& place) {
    return op_of(Op::item, {list, place}, list->type.item());
  };
  const Expr one = rules::number(1);
  const std::vector<Expr> used = move.expressions();
  std::vector<Clause> clauses;
  for (const Clause& clause : move.clauses) {
    Clause& loop = clauses.emplace_back(clause);
    if (!is_loop(loop)) continue;
    const bool is_of_items = is_name(loop.expr, list->slot);
    const auto by_value = [&](const Expr& expr) {
      return goes_by_value(expr, list->slot, loop.slot, false);
    };
    const auto uses_it = [&](const Expr& expr) { return mentions(expr, loop.slot); };
    if (is_of_items) {
      loop.slot = model.new_name("place");
      loop.expr = op_of(Op::range, {rules::number(0), minus(length_of(list), one), one}, {1});
    } else if (loop.expr->op != Op::range || !is_number(loop.expr->operands[0], 0) ||
               !is_number(loop.expr->operands[2], 1) || !std::ranges::all_of(used, by_value) ||
               std::ranges::none_of(used, uses_it)) {
      continue;
    }
    const Expr place = name_of(loop);
    // Beyond the list's end, the rules themselves say what happens.
    Expr is_first = op_of(Op::logical_or, {op_of(Op::equal, {place, rules::number(0)}),
                                           at_most(length_of(list), place)});
    is_first = op_of(Op::logical_or,
                     {is_first, op_of(Op::not_equal, {item(place), item(minus(place, one))})});
    clauses.push_back(only_if(is_first));
    if (is_of_items) clauses.push_back({Clause::Kind::binding, clause.slot, item(place)});
  }
  move.clauses = std::move(clauses);
}

}  // namespace

Expr simplified(const Expr& expr, Model& model) {
  Expr mapped = map_children(expr, [&](const Expr& child) { return simplified(child, model); });
  if (mapped->op == Op::neighbours) return neighbours_as_loop(mapped, model);
  if (mapped->clauses.empty()) return with_tuples_apart(mapped);
  // Each copy of a `let` gets names of its own, so that clauses can be moved into others.
  rules::Node node = *mapped;
  rules::Substitution renamed;
  for (Clause& clause : node.clauses) {
    clause.expr = substitute(clause.expr, renamed);
    if (clause.kind == Clause::Kind::condition) continue;
    const Slot old = clause.slot;
    clause.slot = model.new_name(model.rules.variable_names[old]);
    renamed[old] = name_of(clause);
  }
  node.operands[0] = substitute(node.operands[0], renamed);
  node.clauses = flattened(node.clauses);
  return make(std::move(node));
}

std::vector<rules::MoveRule> simplified(const std::vector<rules::MoveRule>& moves) {
  std::vector<rules::MoveRule> result;
  for (rules::MoveRule move : moves) {
    move.clauses = flattened(move.clauses);
    // Rows over a list of the input are better indexed with it.
    const auto is_over_input = [](const Clause& clause) {
      return is_loop(clause) && is_name(clause.expr) && clause.expr->type.depth > 1;
    };
    if (std::ranges::any_of(move.clauses, is_over_input)) {
      result.push_back(std::move(move));
    } else {
      unroll(std::move(move), 1, result);
    }
  }
  return result;
}

void skip_equal_items(Model& model) {
  for (std::size_t i = 0; i < model.closed.size(); ++i) {
    const Declaration& name = model.rules.coordinates[i];
    const Shape& shape = model.closed[i];
    if (!name.is_sorted || name.depth() > 1 ||
        shape.numbers.size() >= shape.lengths[0].high.to_double())
      continue;
    for (rules::MoveRule& move : model.rules.moves) skip_equal_items(model, move, name_of(name));
  }
}

void hoist_invariants(Model& model, Budget& budget) {
  const Facts facts = model.in_play(model.at_position(model.about_input(budget), model.closed));
  Writer writer(model, facts);
  const std::set<Slot> position = model.coordinate_slots();
  const auto is_known = [&](Slot slot) { return position.contains(slot) || model.is_input(slot); };
  for (rules::MoveRule& move : model.rules.moves) {
    const auto loop = std::ranges::find_if(move.clauses, is_loop);
    if (loop == move.clauses.end()) continue;
    std::vector<Clause> outer(move.clauses.begin(), loop + 1);
    move.clauses.erase(move.clauses.begin(), loop + 1);
    const auto hoisted = [&](const auto& self, const Expr& expr) -> Expr {
      const Op op = expr->op;
      const bool is_slow =
          is_aggregate(op) || (Op::isqrt <= op && op <= Op::bitlength) || op == Op::gcd;
      if (!is_slow || model.is_fixed(expr) || !std::ranges::all_of(free_names(expr), is_known) ||
          writer.can_fail(expr)) {
        return map_children(expr, [&](const Expr& child) { return self(self, child); });
      }
      const Slot slot = model.new_name(std::string(rules::spelling_of(op)) + "_here");
      return name_of(*outer.insert(outer.end() - 1, {Clause::Kind::binding, slot, expr}));
    };
    move.change_expressions([&](const Expr& expr) { return hoisted(hoisted, expr); });
    move.clauses.insert(move.clauses.begin(), outer.begin(), outer.end());
  }
}

bool is_implied(const Expr& test, Facts& facts) {
  if (test->op == Op::all_over) {
    Facts inner = facts;
    for (const Clause& clause : test->clauses) inner.enter(clause);
    return is_implied(test->operands[0], inner);
  }
  if (test->op != Op::logical_and) return facts.proves(test);
  return is_implied(test->operands[0], facts) && is_implied(test->operands[1], facts);
}

}  // namespace whowins::emit
