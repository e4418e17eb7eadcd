// Tested through the engines, in tests/search/engines_test.cpp.
#include "shape/loop_stops.hpp"

#include <algorithm>

#include "shape/bounds.hpp"
#include "shape/linear_form.hpp"

namespace whowins::shape {
namespace {

using rules::Clause;
using rules::Expr;
using rules::Op;

constexpr std::int64_t longest_stop = 100;

/// The later conditions of a move, and that its targets are in range, with `let` names written out.
std::vector<Expr> requirements_after(std::size_t loop, const rules::MoveRule& move,
                                     const KnownBounds& known, const rules::Rules& rules) {
  std::vector<Expr> required;
  rules::Substitution names;
  for (std::size_t i = loop + 1; i < move.clauses.size(); ++i) {
    const Clause& clause = move.clauses[i];
    if (clause.kind == Clause::Kind::loop || clause.expr->size > longest_stop) continue;
    const Expr written_out = substitute(clause.expr, names);
    if (clause.kind == Clause::Kind::condition) required.push_back(written_out);
    if (clause.kind == Clause::Kind::binding && written_out->size <= longest_stop)
      names[clause.slot] = written_out;
  }
  if (!move.counts.empty()) return required;  // A part that is not left may be out of range.
  for (const std::vector<Expr>& part : move.parts) {
    for (std::size_t i = 0; i < part.size(); ++i) {
      if (part[i]->size > longest_stop || part[i]->type.is_list()) continue;
      const Expr target = substitute(part[i], names);
      const Bounds& range = known.at(rules.coordinates[i].slot);
      if (range.low)
        required.push_back(make(Op::greater_equal, {target, rules::number(*range.low)}));
      if (range.high)
        required.push_back(make(Op::less_equal, {target, rules::number(*range.high)}));
    }
  }
  return required;
}

}  // namespace

LoopStops loop_stops(const rules::MoveRule& move, const rules::Rules& rules) {
  constexpr std::int64_t short_loop = 16;
  const KnownBounds known = with_clauses(move.clauses, declared_bounds(rules));
  LoopStops stops;
  for (std::size_t i = 0; i < move.clauses.size(); ++i) {
    const Clause& loop = move.clauses[i];
    const bool counts_up = loop.kind == Clause::Kind::loop &&
                           (loop.expr->op == Op::range || loop.expr->op == Op::primes);
    if (!counts_up || loop.expr->size > longest_stop) continue;
    const Expr& end = loop.expr->operands[1];
    const Bounds& values = known.at(loop.slot);
    // Nobody writes a square root without meaning to stop there.
    if (end->op == Op::isqrt || (values.is_finite() && *values.high - *values.low < short_loop))
      continue;
    const LinearForm before_the_end = LinearForm(end) - LinearForm::of_variable(loop.slot);
    for (const Expr& requirement : requirements_after(i, move, known, rules)) {
      const auto is_used = [&](const Clause& later) {
        return later.kind != Clause::Kind::condition && mentions(requirement, later.slot);
      };
      if (requirement->size > longest_stop ||
          std::any_of(&loop + 1, move.clauses.data() + move.clauses.size(), is_used))
        continue;
      const auto forms = as_inequalities(requirement);
      if (!forms || forms->size() > 1) continue;
      const LinearForm& slack = forms->front();
      if (slack.mentions(loop.slot) && never_falls(slack * -1, loop.slot, known) &&
          !implies({before_the_end}, slack)) {
        stops[loop.slot].push_back(requirement);
      }
    }
  }
  return stops;
}

}  // namespace whowins::shape
