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
  if (!parts.filters.empty()) throw Obstacle(flat.place, "has a condition on the cut");
  return {flat.place, (parts.base[0] + parts.base[1]).to_expr(), part_at(parts.first()),
          part_at(parts.last())};
}

/// The same move, with a loop that tries only the values that its comparisons allow.
rules::MoveRule with_tight_loop(const rules::MoveRule& flat, const rules::Rules& rules) {
  try {
    const Progression move = as_progression(flat, rules);
    if (move.is_single()) return flat;
    rules::MoveRule tight{flat.place,
                          {},
                          {{rules::Clause::Kind::loop, move.counter,
                            make(Op::range, {move.first(), move.last(), number(1)})}}};
    for (const Expr& filter : move.filters)
      tight.clauses.push_back({rules::Clause::Kind::condition, 0, filter});
    for (std::size_t i = 0; i < move.base.size(); ++i) {
      tight.parts.push_back(
          {(move.base[i] + LinearForm::of_variable(move.counter) * move.slope[i]).to_expr()});
    }
    return tight;
  } catch (const Obstacle&) {
    return flat;
  }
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
  for (const rules::MoveRule& flat : straight_moves(rules, most_unrolled)) {
    try {
      result.cuts.push_back(as_cut(flat, rules));
    } catch (const Obstacle& obstacle) {
      if (flat.parts.size() > 1 && !first_obstacle) first_obstacle = obstacle;
      result.others.moves.push_back(with_tight_loop(flat, rules));
    }
  }
  if (result.cuts.empty())
    throw Obstacle(first_obstacle ? first_obstacle->what() : "no move splits");
  return result;
}

}  // namespace whowins::shape
