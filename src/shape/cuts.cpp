// Tested in tests/search/engines_test.cpp.
#include "shape/cuts.hpp"

#include "shape/bounds.hpp"
#include "shape/flat_moves.hpp"
#include "shape/obstacle.hpp"

namespace whowins::shape {
namespace {

using rules::Expr;
using rules::number;
using rules::Op;

Cut as_cut(const rules::MoveRule& flat, const rules::Rules& rules) {
  Progression parts = as_progression(flat, rules);
  if (parts.slope.size() != 2 || abs(parts.slope[0]) != 1 || parts.slope[0] + parts.slope[1] != 0) {
    throw Obstacle(flat.place, "does not cut a heap in two at every place");
  }
  const Bounds range = bounds_of(rules.coordinates[0], {});
  for (const std::size_t part : {0U, 1U}) parts.confine(part, range.low, range.high);
  const Expr base = parts.base[parts.slope[0] > 0 ? 0 : 1].to_expr();
  const auto part_at = [&](const Expr& counter) { return make(Op::add, {base, counter}); };
  Cut cut{flat.place,
          (parts.base[0] + parts.base[1]).to_expr(),
          part_at(parts.first()),
          part_at(parts.last()),
          {}};
  for (const Expr& filter : parts.filters) {
    const bool excludes = filter->op == Op::not_equal;
    const LinearForm zero =
        excludes ? LinearForm(filter->operands[0]) - LinearForm(filter->operands[1]) : LinearForm();
    const Integer slope = zero.slope(parts.counter).value_or(0);
    if (slope == 0) throw Obstacle(flat.place, "has a condition on the cut");
    const Expr scaled = (zero.without(parts.counter) * (slope > 0 ? -1 : 1)).to_expr();
    const Expr divisor = number(abs(slope));
    cut.excluded.push_back(make(Op::choice, {make(Op::remainder, {scaled, divisor}),
                                             make(Op::subtract, {cut.first, number(1)}),
                                             part_at(make(Op::divide, {scaled, divisor}))}));
  }
  return cut;
}

}  // namespace

Cuts read_cuts(const rules::Rules& rules) {
  constexpr std::int64_t most_unrolled = 32;
  const rules::Declaration& heap = rules.coordinates[0];
  if (!rules.has_splits()) throw Obstacle("no move splits");
  if (rules.coordinates.size() > 1) throw Obstacle(heap.place, "has more than one coordinate");
  if (!heap.lowest) throw Obstacle(heap.place, "has no smallest heap");
  Cuts result{{}, rules};
  result.others.moves.clear();
  std::optional<Obstacle> first_obstacle;
  for (const rules::MoveRule& flat : flat_moves(rules, most_unrolled)) {
    try {
      result.cuts.push_back(as_cut(flat, rules));
    } catch (const Obstacle& obstacle) {
      if (flat.parts.size() > 1 && !first_obstacle) first_obstacle = obstacle;
      result.others.moves.push_back(flat);
    }
  }
  if (result.cuts.empty())
    throw Obstacle(first_obstacle ? first_obstacle->what() : "no move splits");
  return result;
}

}  // namespace whowins::shape
