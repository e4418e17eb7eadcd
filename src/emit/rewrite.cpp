#include "emit/rewrite.hpp"

#include <utility>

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
  move.change_expressions([&](const Expr& expr) { return substitute(expr, numbers); });
  moves.push_back(std::move(move));
}

}  // namespace

Expr simplified(const Expr& expr, Model& model) {
  Expr mapped = map_children(expr, [&](const Expr& child) { return simplified(child, model); });
  if (mapped->op == Op::neighbours) return neighbours_as_loop(mapped, model);
  if (mapped->clauses.empty()) return mapped;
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

bool is_implied(const Expr& test, Facts& facts) {
  if (test->op == Op::all_over) {
    Facts inner = facts;
    for (const Clause& clause : test->clauses) inner.enter(clause);
    return is_implied(test->operands[0], inner);
  }
  return facts.proves(test);
}

}  // namespace whowins::emit
