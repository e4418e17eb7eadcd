// The amounts are fixed if they do not mention the heap, if a larger heap only ever allows more of
// them, and if each is allowed already from the smallest heap that holds it. The first two are read
// off the rules here, and the third is tested as each amount is listed.
// Tested in tests/search/engines_test.cpp.
#include "shape/amounts.hpp"

#include <algorithm>

#include "shape/flat_moves.hpp"
#include "shape/obstacle.hpp"

namespace whowins::shape {
namespace {

using rules::Clause;
using rules::Expr;
using rules::Op;

bool only_widens(const Clause& clause, rules::Slot heap) {
  const Expr& expr = clause.expr;
  if (!mentions(expr, heap)) return true;
  if (clause.kind == Clause::Kind::condition) {
    const auto forms = as_inequalities(expr);
    return forms && std::all_of(forms->begin(), forms->end(),
                                [&](const LinearForm& form) { return never_falls(form, heap); });
  }
  if (expr->op != Op::range && expr->op != Op::primes) return false;
  const bool takes_all = expr->op == Op::primes || same_tree(expr->operands[2], rules::number(1));
  const bool starts_alike =
      !mentions(expr->operands[0], heap) && !mentions(expr->operands.back(), heap);
  return (takes_all ? never_falls(LinearForm(expr->operands[0]) * -1, heap) : starts_alike) &&
         never_falls(LinearForm(expr->operands[1]), heap);
}

/// Makes a loop over what is left, as in `(r) for r in 0..n - 1`, run over what is taken.
void count_what_is_taken(rules::MoveRule& move, const LinearForm& heap) {
  const LinearForm left(move.parts[0][0]);
  for (Clause& loop : move.clauses) {
    if (loop.kind != Clause::Kind::loop || loop.expr->op != Op::range ||
        !same_tree(loop.expr->operands[2], rules::number(1)) ||
        abs(left.slope(loop.slot).value_or(0)) != 1) {
      continue;
    }
    const LinearForm whole = heap - left.without(loop.slot);
    const Integer sign = *left.slope(loop.slot);
    const auto taken_at = [&](const Expr& counter) {
      return (whole - LinearForm(counter) * sign).to_expr();
    };
    const bool is_last_loop =
        std::none_of(&loop + 1, move.clauses.data() + move.clauses.size(),
                     [](const Clause& later) { return later.kind == Clause::Kind::loop; });
    if (!is_last_loop) continue;
    const rules::Substitution flip{
        {loop.slot, ((whole - LinearForm::of_variable(loop.slot)) * sign).to_expr()}};
    const std::vector<Expr> ends = loop.expr->operands;
    for (Clause& clause : move.clauses) clause.expr = simplify(substitute(clause.expr, flip));
    move.parts[0][0] = substitute(move.parts[0][0], flip);
    loop.expr = make(Op::range,
                     {taken_at(ends[sign > 0 ? 1 : 0]), taken_at(ends[sign > 0 ? 0 : 1]), ends[2]});
    return;
  }
}

}  // namespace

rules::Rules amount_lister(const rules::Rules& rules) {
  if (rules.has_player) throw Obstacle("the rules depend on who is to move");
  const rules::Declaration& declared = rules.coordinates[0];
  if (rules.coordinates.size() > 1) throw Obstacle(declared.place, "has more than one coordinate");
  if (!declared.lowest) throw Obstacle(declared.place, "has no smallest heap");
  const rules::Slot slot = declared.slot;
  const LinearForm heap = LinearForm::of_variable(slot);

  rules::Rules lister = rules;
  lister.coordinates[0].lowest = lister.coordinates[0].highest = nullptr;
  lister.endings.clear();
  lister.misere = false;
  lister.moves = flat_moves(rules, 0);
  for (rules::MoveRule& move : lister.moves) {
    if (move.parts.size() > 1) throw Obstacle(move.place, "splits");
    Expr& target = move.parts[0][0];
    if ((heap - LinearForm(target)).mentions(slot)) count_what_is_taken(move, heap);
    const Expr amount = (heap - LinearForm(target)).to_expr();
    const auto widens = [&](const Clause& clause) { return only_widens(clause, slot); };
    if (mentions(amount, slot) || !std::all_of(move.clauses.begin(), move.clauses.end(), widens)) {
      throw Obstacle(move.place, "takes amounts that depend on the heap");
    }
    const Expr smallest_heap = make(Op::add, {declared.lowest, amount});
    target = amount;
    for (auto clause = move.clauses.rbegin(); clause != move.clauses.rend(); ++clause) {
      if (!mentions(clause->expr, slot)) continue;
      const Expr allows = clause->kind == Clause::Kind::condition
                              ? clause->expr
                              : make(Op::member, {rules::variable(clause->slot), clause->expr});
      target =
          make(Op::choice, {substitute(allows, {{slot, smallest_heap}}), target, rules::number(0)});
    }
    target =
        make(Op::choice, {make(Op::greater, {amount, rules::number(0)}), target, rules::number(0)});
    move.clauses.push_back(
        {Clause::Kind::condition, 0, make(Op::less_equal, {smallest_heap, rules::variable(slot)})});
  }
  return lister;
}

}  // namespace whowins::shape
