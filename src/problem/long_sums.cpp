// A sum that asks about one position is three sums, one for each outcome, in which `wins`, `loses`
// and `draws` are numbers. Tested in tests/count/output_test.cpp.
#include "problem/long_sums.hpp"

#include <set>

#include "check/linear_reader.hpp"
#include "core/error.hpp"
#include "rules/features.hpp"
#include "rules/simplify.hpp"
#include "shape/bounds.hpp"

namespace whowins::problem {
namespace {

using rules::Clause;
using rules::Expr;
using rules::Op;

bool is_other_loop(const Clause& clause) {
  return clause.kind == Clause::Kind::loop ? clause.expr->op != Op::range
                                           : clause.expr->type.is_list();
}

bool is_loop(const Clause& clause) { return clause.kind == Clause::Kind::loop; }

bool asks(const Expr& expr) {
  return any_node(expr, [](const rules::Node& node) { return is_result(node.op); });
}

Expr marked(const Expr& written) {
  if (!asks(written)) return written;
  Expr inside = map_children(written, [](const Expr& child) { return marked(child); });
  if (written->op != Op::sum_over) return inside;
  rules::Node outer = *inside;
  // Only the ranges that come last can be counted. The evaluator goes through the loops before.
  const auto first =
      std::find_if(std::find_if(outer.clauses.rbegin(), outer.clauses.rend(), is_other_loop).base(),
                   outer.clauses.end(), is_loop);
  if (first == outer.clauses.end()) return inside;
  rules::Node inner = outer;
  inner.clauses.assign(first, outer.clauses.end());
  outer.clauses.erase(first, outer.clauses.end());
  outer.operands[0] = rules::make(Op::total, {rules::make(std::move(inner))}, written->place);
  return outer.clauses.empty() ? outer.operands[0] : rules::make(std::move(outer));
}

Expr unmarked(const Expr& expr) {
  if (expr->op == Op::total) return unmarked(expr->operands[0]);
  return map_children(expr, [](const Expr& child) { return unmarked(child); });
}

/// Whether `sum` is plainly too short to be worth a closer look, which an inner loop could not
/// afford.
bool is_short(const Expr& sum, rules::Evaluator& evaluator) {
  constexpr int few_terms = 1000;
  const auto is_mark = [](const rules::Node& node) { return node.op == Op::total; };
  const std::vector<Expr>& ends = sum->clauses[0].expr->operands;
  return std::ranges::count_if(sum->clauses, is_loop) == 1 && !any_node(sum, is_mark) &&
         !asks(sum->clauses[0].expr) &&
         evaluator.value(ends[1]) - evaluator.value(ends[0]) < few_terms;
}

/// Calls `visit` for each use of a name that no clause in `expr` introduces.
void for_each_free_name(const Expr& expr, FunctionRef<void(const rules::Node&)> visit) {
  std::set<rules::Slot> own;
  any_node(expr, [&](const rules::Node& node) {
    for (const Clause& clause : node.clauses) {
      if (clause.kind != Clause::Kind::condition) own.insert(clause.slot);
    }
    const bool is_name = node.op == Op::variable || node.op == Op::list_variable;
    if (is_name && !own.contains(node.slot)) visit(node);
    return false;
  });
}

/// At least as many as the passes through the loops of `sum` and of the sums in it.
Integer most_terms(const Expr& sum, const shape::KnownBounds& outside) {
  const shape::KnownBounds known = shape::with_clauses(sum->clauses, outside);
  Integer terms = 1;
  for (const Expr& operand : sum->operands) terms = std::max(terms, most_terms(operand, known));
  for (const Clause& clause : sum->clauses) {
    if (!is_loop(clause) || is_other_loop(clause)) continue;
    const shape::Bounds values = shape::bounds_of(clause.expr, known);
    if (values.is_finite()) terms *= std::max<Integer>(*values.high - *values.low + 1, 0);
  }
  return terms;
}

/// With the value of each `let` put in, and none of them left among the clauses.
Expr without_lets(const Expr& sum, std::vector<Clause>& clauses, Budget& budget) {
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

/// Over the passes whose position is out of range, where a guard may keep it from being asked.
Integer total_outside(const std::vector<Clause>& clauses, const Expr& weight, Budget& budget) try {
  const count::Region region(clauses, budget);
  return region.points().is_empty() ? 0 : count::total(region, weight);
} catch (const check::NotLinear& error) {
  if (std::string_view(error.what()).find("could fail") == std::string_view::npos) throw;
  throw over_limit("Some term could fail, or asks about a position that is out of range.");
}

}  // namespace

rules::Problem with_sums_marked(rules::Problem problem) {
  for (rules::Output& output : problem.outputs) {
    for (Expr& value : output.values) value = marked(value);
    for (Clause& clause : output.clauses) clause.expr = marked(clause.expr);
  }
  return problem;
}

Datum LongSums::value_of(const rules::Node& mark) {
  const Expr& sum = mark.operands[0];
  if (sum->op != Op::sum_over || is_short(sum, evaluator_)) return evaluator_.datum(sum);
  rules::Substitution values;
  for_each_free_name(sum, [&](const rules::Node& name) {
    values[name.slot] =
        constant(evaluator_.datum(rules::variable(name.slot, {}, name.type)), name.type);
  });
  const Integer terms = most_terms(substitute(sum, values), {});
  Integer& failed = failed_[mark.place.offset];
  if (terms <= 2 * failed) return evaluator_.datum(sum);

  solve::Shortcut shortcut(engine_, terms);
  Integer total;
  const auto count = [&](Budget& own) {
    const Expr closed = substitute(unmarked(sum), values);
    total = add_up({}, with_lists_worked_out(closed, session_.rules(), own), own);
  };
  if (shortcut.take(budget_, count)) return total;
  if (!shortcut.obstacle().empty()) failed = terms;
  // The bound may be loose, so the loops are counted before they are refused.
  const auto count_passes = [&](Budget& own) {
    std::vector<Clause> clauses;
    without_lets(substitute(sum, values), clauses, own);
    std::erase_if(clauses,
                  [](const Clause& clause) { return !is_plain(clause.expr) && !is_loop(clause); });
    while (!is_loop(clauses.back())) clauses.pop_back();
    total = count::total(count::Region(clauses, own), rules::number(1));
  };
  if (terms > solve::most_cells_to_visit &&
      solve::Shortcut(Engine::automatic, terms).take(budget_, count_passes) &&
      total > solve::most_cells_to_visit) {
    failed = 0;
    throw over_limit("{}{}",
                     mark.place.describe("error", fmt::format("this sum needs a step for each of "
                                                              "its {} terms",
                                                              shortened(total))),
                     shortcut.obstacle());
  }
  return evaluator_.datum(sum);
}

Integer LongSums::add_up(const std::vector<Clause>& clauses, const Expr& term, Budget& budget) {
  const std::vector<Expr>& operands = term->operands;
  if (term->op == Op::sum_over && std::ranges::none_of(term->clauses, is_other_loop)) {
    std::vector<Clause> all = clauses;
    const Expr inner = without_lets(term, all, budget);
    return add_up(all, inner, budget);
  }
  if (term->op == Op::add || term->op == Op::subtract) {
    return add_up(clauses, operands[0], budget) +
           (term->op == Op::add ? 1 : -1) * add_up(clauses, operands[1], budget);
  }
  std::optional<std::vector<Expr>> position;
  const auto find_question = [&](const rules::Node& node) {
    if (is_result(node.op)) position = node.operands;
    return position.has_value();
  };
  for (const Clause& clause : clauses) any_node(clause.expr, find_question);
  any_node(term, find_question);
  if (!position) return count::total(count::Region(clauses, budget), term);

  const rules::Rules& rules = session_.rules();
  if (position->empty() || unread_feature(rules, {})) {
    throw over_limit("Only the positions of a game that has a proof can be counted.");
  }
  rules::Substitution at;
  Expr is_in_range = count::lies_in(
      {.name = {}, .lowest = rules::number(1), .highest = rules::number(2)}, position->back());
  for (std::size_t i = 0; i < rules.coordinates.size(); ++i) {
    const rules::Declaration& name = rules.coordinates[i];
    at[name.slot] = (*position)[i];
    const Expr fits = substitute(count::lies_in(name, rules::variable(name.slot)), at);
    is_in_range = rules::make(Op::logical_and, {is_in_range, fits});
  }
  Integer sum;
  for (const Outcome outcome : {Outcome::unknown, Outcome::lose, Outcome::draw, Outcome::win}) {
    const bool is_outside = outcome == Outcome::unknown;
    std::vector<Clause> own = clauses;
    own.insert(std::ranges::find_if(own, asks, &Clause::expr),
               {Clause::Kind::condition, 0,
                is_outside ? rules::make(Op::logical_not, {is_in_range}) : is_in_range});
    for (Clause& clause : own) clause.expr = answered(clause.expr, *position, outcome);
    const Expr weight = answered(term, *position, outcome);
    if (is_outside) {
      sum += total_outside(own, weight, budget);
      continue;
    }
    const count::Region region(own, budget);
    if (region.points().is_empty() || (is_number(weight) && weight->value == 0)) continue;
    if (!proof_) proof_ = session_.proof_of(check::Value::outcome, budget);
    const std::vector<Expr> coordinates(position->begin(),
                                        position->begin() + std::ssize(rules.coordinates));
    sum += count::total(region, weight, count::Asked::about(*proof_, rules, coordinates), outcome);
  }
  return sum;
}

}  // namespace whowins::problem
