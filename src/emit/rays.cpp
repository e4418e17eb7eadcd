#include "emit/rays.hpp"

#include "emit/linear.hpp"

namespace whowins::emit {

std::optional<Ray> ray_of(const Model& model, const rules::MoveRule& move, Facts facts) {
  const auto last = std::ranges::find_if(move.clauses.rbegin(), move.clauses.rend(), is_loop);
  if (move.is_split() || model.rules.has_list_coordinates() || last == move.clauses.rend() ||
      last->expr->op != Op::range || !is_number(last->expr->operands[2], 1)) {
    return std::nullopt;
  }
  Ray ray{{}, {move.clauses.begin(), last.base() - 1}, *last, {}};
  const std::span<const Clause> after(last.base(), move.clauses.end());
  const rules::Substitution lets = lets_of(after);
  for (const Clause& clause : ray.clauses) facts.enter(clause);
  facts.enter(ray.loop);
  std::vector<Expr> in_range;
  for (const Declaration& coordinate : model.rules.coordinates) {
    const Expr& target =
        ray.target.emplace_back(substitute(move.parts[0][ray.target.size()], lets));
    const std::optional<Integer> factor = factor_of(target, ray.loop.slot);
    const auto has_it = [&](const Clause& let) {
      return let.kind == Clause::Kind::binding && mentions(target, let.slot);
    };
    if (!factor || !coordinate.alphabet.empty() || std::ranges::any_of(after, has_it))
      return std::nullopt;
    ray.direction.push_back(*factor);
    if (*factor == 0) continue;
    if (coordinate.lowest && model.is_fixed(coordinate.lowest))
      in_range.push_back(at_most(coordinate.lowest, target));
    if (coordinate.highest && model.is_fixed(coordinate.highest))
      in_range.push_back(at_most(target, coordinate.highest));
  }
  for (const Expr& test : in_range) facts.assume(test);
  for (const Clause& clause : after) {
    if (clause.kind != Clause::Kind::condition) continue;
    const Expr test = substitute(clause.expr, lets);
    const auto has_it = [&](const Clause& let) {
      return let.kind == Clause::Kind::binding && mentions(test, let.slot);
    };
    if (std::ranges::any_of(after, has_it)) return std::nullopt;
    if (!mentions(test, ray.loop.slot)) {
      ray.clauses.push_back(only_if(test));
    } else if (!facts.proves(test)) {
      return std::nullopt;
    }
  }
  if (std::ranges::count(ray.direction, 0) == std::ssize(ray.direction)) return std::nullopt;
  return ray;
}

double share_of_losses(const Model& model, Facts facts) {
  for (const rules::Ending& ending : model.rules.endings) {
    if (ending.outcome == Outcome::lose && !facts.refutes(ending.condition)) return 1;
  }
  double share = 1;
  for (const rules::MoveRule& move : model.rules.moves) {
    const std::optional<Ray> ray = ray_of(model, move, facts);
    if (!ray || !ray->clauses.empty()) continue;
    const std::vector<Expr>& ends = ray->loop.expr->operands;
    for (const int way : {1, -1}) {
      bool is_next_door = true;
      for (std::size_t i = 0; i < ray->target.size(); ++i) {
        const Expr step =
            minus(ray->at(i, ends[way > 0 ? 0 : 1]), name_of(model.rules.coordinates[i]));
        is_next_door &=
            facts.range(step) == Range{way * ray->direction[i], way * ray->direction[i]};
      }
      // A short ray leaves more losses, but if it is the only move, each has as few sources.
      const Range length = facts.shape(ray->loop.expr).lengths[0];
      const Integer& gap = model.rules.moves.size() == 1 && model.is_fixed(ray->loop.expr)
                               ? length.high
                               : length.low;
      if (is_next_door) share = std::min(share, 1 / (1 + gap.to_double()));
    }
  }
  return share;
}

}  // namespace whowins::emit
