// A linear solution is written in the rule language. It is read as Presburger sets, as the rules
// are, and tested against linear_conditions.hpp. The evidence that a win is really reached is one
// of three: the layers, a rank that the winner lowers, or the certificate's ranking. For remainders
// by parameters, see symbolic_period.cpp, and for all else that is not linear formula_check.cpp.
// Tested in tests/proof/soundness_test.cpp.

#include "check/linear_check.hpp"

#include "check/formula_check.hpp"
#include "check/symbolic_period.hpp"

namespace whowins::check {
namespace {

/// The part of `open` where one of the conditions holds, which then leaves `open`.
IntegerSet take_case(const std::vector<rules::Expr>& conditions, const LinearGame& game,
                     const IntegerSet& region, IntegerSet& open) {
  IntegerSet holds = open.none();
  for (const rules::Expr& condition : conditions) {
    holds = holds | read_condition(condition, game.slots, region);
  }
  const IntegerSet taken = holds & open;
  open = (open - holds).simplified();
  return taken.simplified();
}

LinearSets check_layers(const LinearSolution& solution, const Formulas& formulas,
                        const Subject& subject, const LinearGame& game) {
  IntegerSet open = game.domain;
  LinearSets sets{open.none(), open.none(), open.none()};
  std::size_t next = 0;
  Layer layer{.won = game.over_won, .lost = game.over_lost};
  for (int turns = 0; !layer.is_empty(); ++turns) {
    Layer claimed{open.none(), open.none()};
    for (; next < solution.cases.size() && solution.cases[next].turns == turns; ++next) {
      const Outcome outcome = solution.cases[next].outcome;
      if (outcome == Outcome::draw) throw Rejected("a layer holds no draws");
      IntegerSet& states = outcome == Outcome::win ? claimed.won : claimed.lost;
      states = states | take_case(formulas.cases[next], game, game.domain, open);
    }
    require_none((claimed.won - layer.won) | (layer.won - claimed.won) |
                     (claimed.lost - layer.lost) | (layer.lost - claimed.lost),
                 "layer " + std::to_string(turns) + " is wrong", subject);
    sets.won = sets.won | claimed.won;
    sets.lost = sets.lost | claimed.lost;
    layer = next_layer(game, sets.layers.emplace_back(claimed), open);
  }
  if (next < solution.cases.size()) throw Rejected("a case lies in no layer");
  if (solution.otherwise == Outcome::unknown) require_none(open, "no case holds", subject);
  sets.drawn = open;
  return sets;
}

}  // namespace

LinearSets read_sets(const LinearSolution& solution, const Formulas& formulas,
                     const LinearGame& game, const IntegerSet& region) {
  LinearSets sets{region.none(), region.none(), region.none()};
  if (formulas.grundy) {
    const std::size_t own = game.width();
    sets.values = read_values({formulas.grundy}, {}, game.slots, region);
    sets.lost = sets.values.where({.zero = {term(own)}}).without(own, 1);
    sets.won = sets.values.where({.non_negative = {term(own, 1, -1)}}).without(own, 1);
    return sets;
  }
  const auto add = [&](Outcome outcome, const IntegerSet& states) {
    IntegerSet& all = outcome == Outcome::lose  ? sets.lost
                      : outcome == Outcome::win ? sets.won
                                                : sets.drawn;
    all = all | states;
  };
  IntegerSet open = region;
  for (std::size_t i = 0; i < solution.cases.size(); ++i) {
    add(solution.cases[i].outcome, take_case(formulas.cases[i], game, region, open));
  }
  add(solution.otherwise, open);
  return sets;
}

LinearSets check_solution(const LinearSolution& solution, Subject& subject, const LinearGame& game,
                          Budget& budget) {
  if (!game.splits.empty()) throw Rejected("a linear proof cannot follow a split");
  const Formulas formulas(subject, solution, budget);
  const int kinds = int(solution.has_layers()) + int(formulas.rank != nullptr);
  if (kinds > (formulas.grundy || !solution.directions.empty() ? 0 : 1)) {
    throw Rejected(
        "it may have only one of: a rank, a modulus, and layers (as it has unless 'otherwise' is "
        "win or lose)");
  }
  for (const LinearSolution::Case& one : solution.cases) {
    if (one.outcome == Outcome::unknown) throw Rejected("a case has no outcome");
    if (one.turns && !solution.has_layers()) throw Rejected("only a solution by layers has turns");
  }
  if (game.precision.is_on()) {
    if (kinds > 0) throw Rejected("a proof by facts has no rank and no layers");
    check_by_facts(solution, formulas, subject, game);
    return {game.domain.none(), game.domain.none(), game.domain.none()};
  }
  if (solution.has_layers()) return check_layers(solution, formulas, subject, game);

  const IntegerSet deciding = deciding_states(subject, game, formulas, solution.directions);
  IntegerSet region = deciding;
  if (!solution.directions.empty()) {
    const IntegerSet moves = game.moves & deciding.with_free(game.width(), game.coordinates);
    region = (deciding | moves.without(game.parameters, game.coordinates)).simplified();
  }
  LinearSets sets = read_sets(solution, formulas, game, region);
  if (formulas.grundy) {
    require_none(region - sets.values.without(game.width(), 1), "there is no value", subject);
    require_none(grundy_faults(game, sets.values) & deciding,
                 "the Grundy value does not follow from the moves", subject);
    return sets;
  }
  require_none(outcome_faults(game, sets.lost, sets.drawn) & deciding,
               "the outcome does not follow from the moves", subject);
  if (formulas.rank) {
    sets.values = game.graph(formulas.rank) & sets.lost.with_free(game.width(), 1);
    require_none(sets.lost - sets.values.without(game.width(), 1), "there is no rank", subject);
    require_none(rank_faults(game, sets.values), "the winner cannot lower the rank", subject);
  }
  return sets;
}

}  // namespace whowins::check
