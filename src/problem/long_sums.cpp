// Tested in tests/count/output_test.cpp.
#include "problem/long_sums.hpp"

#include <set>

#include "core/error.hpp"
#include "count/result_sum.hpp"
#include "rules/features.hpp"
#include "rules/simplify.hpp"
#include "shape/bounds.hpp"
#include "shape/trees.hpp"

namespace whowins::problem {
namespace {

using count::asks;
using count::is_countable;
using rules::Clause;
using rules::Expr;
using rules::Op;
using shape::is_loop;

Expr marked(const Expr& written) {
  if (!asks(written)) return written;
  Expr inside = map_children(written, [](const Expr& child) { return marked(child); });
  if (written->op != Op::sum_over) return inside;
  rules::Node outer = *inside;
  // Only the ranges that come last can be counted. The evaluator goes through the loops before.
  const auto first = std::find_if(
      std::find_if_not(outer.clauses.rbegin(), outer.clauses.rend(), is_countable).base(),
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
    if (!is_loop(clause) || !is_countable(clause)) continue;
    const shape::Bounds values = shape::bounds_of(clause.expr, known);
    if (values.is_finite()) terms *= std::max<Integer>(*values.high - *values.low + 1, 0);
  }
  return terms;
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
  const auto add_up = [&](Budget& own) {
    const auto proof = [&]() -> const proof::Proof& {
      if (!proof_) proof_ = session_.proof_of(check::Value::outcome, own);
      return *proof_;
    };
    const Expr closed =
        with_lists_worked_out(substitute(unmarked(sum), values), session_.rules(), own);
    count::for_each_portion({}, closed, {session_.rules(), proof}, own,
                            [&](const count::Portion& portion) { total += portion.total(); });
  };
  if (shortcut.take(budget_, add_up)) return total;
  if (!shortcut.obstacle().empty()) failed = terms;
  // The bound may be loose, so the loops are counted before they are refused.
  const auto count_passes = [&](Budget& own) {
    std::vector<Clause> clauses;
    count::open_sum(substitute(sum, values), clauses, own);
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

}  // namespace whowins::problem
