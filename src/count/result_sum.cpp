// A sum that asks about one position is three sums, one for each outcome, in which `wins`, `loses`
// and `draws` are numbers. Tested in tests/count/output_test.cpp.
#include "count/result_sum.hpp"

#include "check/linear_reader.hpp"
#include "core/error.hpp"

namespace whowins::count {
namespace {

using rules::Clause;
using rules::Expr;
using rules::Op;

/// Where the position is out of range, the outcome is unknown, and asking about it fails.
Expr answered(const Expr& expr, const std::vector<Expr>& position, Outcome outcome) {
  if (!is_result(expr->op)) {
    return folded(
        map_children(expr, [&](const Expr& child) { return answered(child, position, outcome); }));
  }
  if (expr->op > Op::draws || !std::ranges::equal(expr->operands, position, rules::same_tree)) {
    throw check::NotLinear(expr->place.describe(
        "note", "a term can be counted only if it asks about the outcome of one position"));
  }
  if (outcome == Outcome::unknown) {
    return rules::make(Op::divide, {rules::number(1), rules::number(0)}, expr->place);
  }
  return rules::number(outcome == (expr->op == Op::wins    ? Outcome::win
                                   : expr->op == Op::loses ? Outcome::lose
                                                           : Outcome::draw));
}

Expr is_in_range(const std::vector<Expr>& position, const rules::Rules& rules) {
  const rules::Declaration player{
      .name = {}, .lowest = rules::number(1), .highest = rules::number(2)};
  Expr test = lies_in(player, position.back());
  rules::Substitution at;
  for (std::size_t i = 0; i < rules.coordinates.size(); ++i) {
    const rules::Declaration& name = rules.coordinates[i];
    at[name.slot] = position[i];
    test = rules::make(Op::logical_and,
                       {test, substitute(lies_in(name, rules::variable(name.slot)), at)});
  }
  return test;
}

void by_outcomes(const std::vector<Clause>& clauses, const Expr& term,
                 const std::vector<Expr>& position, const Asking& game, Budget& budget,
                 PortionVisitor visit) {
  if (position.empty() || game.rules.has_list_coordinates() || game.rules.has_scores()) {
    throw over_limit("Only positions of numbers, in a game without scores, can be counted.");
  }
  const Expr inside = is_in_range(position, game.rules);
  const auto region_for = [&](Outcome outcome, const Expr& test) {
    std::vector<Clause> own = clauses;
    own.insert(std::ranges::find_if(own, asks, &Clause::expr), {Clause::Kind::condition, 0, test});
    for (Clause& clause : own) clause.expr = answered(clause.expr, position, outcome);
    return Region(own, budget);
  };
  // Out of range, a guard may keep the position from being asked about.
  try {
    for_each_portion(region_for(Outcome::unknown, rules::make(Op::logical_not, {inside})),
                     answered(term, position, Outcome::unknown), visit);
  } catch (const check::NotLinear& error) {
    if (std::string_view(error.what()).find("could fail") == std::string_view::npos) throw;
    throw over_limit("Some term could fail, or asks about a position that is out of range.");
  }
  const std::vector<Expr> coordinates(position.begin(),
                                      position.begin() + std::ssize(game.rules.coordinates));
  for (const Outcome outcome : {Outcome::lose, Outcome::draw, Outcome::win}) {
    const Region region = region_for(outcome, inside);
    const Expr weight = answered(term, position, outcome);
    if (region.points().is_empty() || (is_number(weight) && weight->value == 0)) continue;
    for_each_portion(region, weight, Asked::about(game.proof(), game.rules, coordinates), outcome,
                     visit);
  }
}

}  // namespace

bool asks(const Expr& expr) {
  return any_node(expr, [](const rules::Node& node) { return is_result(node.op); });
}

bool is_countable(const Clause& clause) {
  return clause.kind == Clause::Kind::loop ? clause.expr->op == Op::range
                                           : !clause.expr->type.is_list();
}

Expr open_sum(const Expr& sum, std::vector<Clause>& clauses, Budget& budget) {
  rules::Substitution values;
  Meter meter(budget, "counting");
  const auto written_out = [&](const Expr& expr) {
    Expr whole = substitute(expr, values, meter);
    budget.tick(whole->size);
    return whole;
  };
  for (const Clause& clause : sum->clauses) {
    const Expr expr = written_out(clause.expr);
    if (clause.kind != Clause::Kind::binding) {
      clauses.push_back({clause.kind, clause.slot, expr});
      continue;
    }
    values[clause.slot] = expr;
    // It must still be read, in case it fails.
    clauses.push_back({Clause::Kind::condition, 0, rules::make(Op::equal, {expr, expr})});
  }
  return written_out(sum->operands[0]);
}

void for_each_portion(const std::vector<Clause>& clauses, const Expr& term, const Asking& game,
                      Budget& budget, PortionVisitor visit) {
  if (term->op == Op::sum_over && std::ranges::all_of(term->clauses, is_countable)) {
    std::vector<Clause> all = clauses;
    const Expr inner = open_sum(term, all, budget);
    return for_each_portion(all, inner, game, budget, visit);
  }
  if (term->op == Op::add || term->op == Op::subtract) {
    for_each_portion(clauses, term->operands[0], game, budget, visit);
    return for_each_portion(clauses, term->operands[1], game, budget, [&](Portion portion) {
      if (term->op == Op::subtract) portion.weight = -1 * portion.weight;
      visit(portion);
    });
  }
  std::optional<std::vector<Expr>> position;
  const auto find_question = [&](const rules::Node& node) {
    if (is_result(node.op)) position = node.operands;
    return position.has_value();
  };
  for (const Clause& clause : clauses) any_node(clause.expr, find_question);
  any_node(term, find_question);
  if (position) return by_outcomes(clauses, term, *position, game, budget, visit);
  for_each_portion(Region(clauses, budget), term, visit);
}

}  // namespace whowins::count
