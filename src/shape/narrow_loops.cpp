// Works outward from the last clause, with the inequalities that a move must meet. A loop takes as
// its ends those that bound its name, and passes on what they imply without it (Fourier and
// Motzkin). The conditions all stay, so any inequality may be forgotten.
// Tested through the table engine, in tests/search/list_games_test.cpp.
#include "shape/narrow_loops.hpp"

#include <algorithm>

#include "shape/linear_form.hpp"
#include "shape/row_key.hpp"
#include "shape/trees.hpp"

namespace whowins::shape {
namespace {

using rules::Clause;
using rules::Expr;
using rules::Op;
using Slacks = std::vector<LinearForm>;  // Each is at least 0.

/// Only a sum of names is kept, since it cannot fail where it is worked out early.
void require(Slacks& slacks, const LinearForm& slack) {
  constexpr std::size_t most_slacks = 16;
  const auto is_name = [](const LinearForm::Term& term) { return term.first->op == Op::variable; };
  if (slacks.size() < most_slacks && !slack.is_constant() &&
      std::ranges::all_of(slack.terms(), is_name) && std::ranges::count(slacks, slack) == 0) {
    slacks.push_back(slack);
  }
}

void require(Slacks& slacks, const Expr& condition) {
  constexpr std::int64_t longest_condition = 200;
  if (condition->size > longest_condition) return;
  for (const Expr& link : chain_of(Op::logical_and, condition)) {
    for (const LinearForm& slack : as_inequalities(link).value_or(Slacks())) require(slacks, slack);
  }
}

/// Gives the loop the ends in `own`, and adds to `others` what must hold for it to run.
void narrow(Clause& loop, Slacks own, Slacks& others) {
  rules::Node range = *loop.expr;
  const LinearForm choice = LinearForm::of_variable(loop.slot);
  const auto slope_of = [&](const LinearForm& slack) { return *slack.slope(loop.slot); };
  for (const LinearForm& slack : own) {
    const Integer slope = slope_of(slack);
    Expr end = slack.without(loop.slot).to_expr();
    if (abs(slope) > 1) end = make(Op::divide, {end, rules::number(abs(slope))});
    if (slope > 0) range.operands[0] = make(Op::max, {range.operands[0], make(Op::negate, {end})});
    if (slope < 0) range.operands[1] = make(Op::min, {range.operands[1], end});
  }
  require(own, make(Op::greater_equal, {choice.to_expr(), loop.expr->operands[0]}));
  require(own, make(Op::less_equal, {choice.to_expr(), loop.expr->operands[1]}));
  for (const LinearForm& lower : own) {
    for (const LinearForm& upper : own) {
      if (slope_of(lower) > 0 && slope_of(upper) < 0)
        require(others, lower * -slope_of(upper) + upper * slope_of(lower));
    }
  }
  loop.expr = make(std::move(range));
}

}  // namespace

rules::MoveRule with_narrow_loops(rules::MoveRule move) {
  if (std::ranges::count_if(move.clauses, is_loop) < 2) return move;
  Slacks slacks;
  for (std::size_t i = move.clauses.size(); i-- > 0;) {
    Clause& clause = move.clauses[i];
    if (clause.kind == Clause::Kind::condition) {
      require(slacks, clause.expr);
      continue;
    }
    const auto named = std::ranges::stable_partition(
        slacks, [&](const LinearForm& slack) { return !slack.mentions(clause.slot); });
    Slacks own(named.begin(), named.end());
    slacks.erase(named.begin(), named.end());
    // A loop that is looked up needs its fixed ends.
    if (!own.empty() && is_loop(clause) && clause.expr->op == Op::range &&
        same_tree(clause.expr->operands[2], rules::number(1)) &&
        !row_key(std::span(move.clauses).subspan(i))) {
      narrow(clause, std::move(own), slacks);
    }
  }
  for (const LinearForm& slack : slacks) {
    const Expr holds = make(Op::greater_equal, {slack.to_expr(), rules::number(0)});
    move.clauses.insert(move.clauses.begin(), {Clause::Kind::condition, 0, holds});
  }
  return move;
}

}  // namespace whowins::shape
