// The conditions of linear_conditions.cpp, where the formulas or the rules have atoms.
//
// A *case* is a state with values for its atoms that the facts allow; one case of each state is the
// true one. The formula is read again at the target of a move, and the facts tie the new atoms to
// the old. A label is *possible* there if some of their values give it, and *certain* if all do.
// No case may have a possible move that contradicts it, and each needs the certain moves that
// support it. Tested in tests/proof/beyond_linear_test.cpp.

#include "check/formula_check.hpp"

namespace whowins::check {
namespace {

using Level = Atoms::Level;

/// The formulas of a solution, at a state or at the target of a move.
struct Label {
  Term value = 0;
  Term loses = 0;
  Term draws = 0;

  [[nodiscard]] Term wins() const { return !(loses | draws); }
  [[nodiscard]] Label changed(FunctionRef<Term(const rules::Expr&)> change) const {
    return {change(value.expr), change(loses.expr), change(draws.expr)};
  }
};

Label label_of(const LinearSolution& solution, const Formulas& formulas) {
  if (formulas.grundy) return {.value = formulas.grundy};
  const auto holds = [&](Outcome outcome) { return condition_for(outcome, solution, formulas); };
  const bool has_draws =
      std::ranges::count(solution.cases, Outcome::draw, &LinearSolution::Case::outcome) > 0;
  return {.loses = holds(Outcome::lose), .draws = has_draws ? holds(Outcome::draw) : 0};
}

class FactChecker {
 public:
  FactChecker(const Label& label, bool is_grundy, const Subject& subject, const LinearGame& game)
      : game_(game), atoms_(subject, game.precision) {
    const Label guarded = label.changed([&](const rules::Expr& one) { return atoms_.linear(one); });
    here_ = label.changed([&](const rules::Expr& one) { return atoms_.unguarded(one); });
    if (is_grundy) {
      less_ = atoms_.add_free(Level::state);
      atoms_.compare_quotients_with(less_.expr, label.value.expr);
    }
    cases_ = where(less_ >= 0, atoms_.known(game.domain, Level::state));
    // This shows that the formulas have values everywhere, and so at each target.
    for (const Term& one : {guarded.value, guarded.loses, guarded.draws}) require_a_value(one);
    for (const rules::MoveRule& move : subject.rules().moves) {
      Enclosure moves(move, atoms_, of(game.playing), game.domain);
      rules::Substitution moved;
      for (std::size_t i = 0; i < game.coordinates; ++i) {
        // One that stays keeps its name, so that it is seen as a common factor.
        const rules::Slot slot = game.slots[game.parameters + i];
        if (!same_tree(move.parts[0][i], rules::variable(slot))) moved[slot] = moves.target[i];
      }
      const Label there = label.changed(
          [&](const rules::Expr& one) { return moves.atoms.unguarded(substitute(one, moved)); });
      if (moves.end_of(Level::state) != moves.given.variables())
        throw NotLinear("the formula has other atoms after a move");
      steps_.push_back({std::move(moves), there});
    }
  }

  void check_outcomes() const {
    require(where(!here_.loses, of(game_.over_lost)));
    require(where(!here_.wins(), of(game_.over_won)));
    require(where(!here_.draws, of(game_.over_drawn)));
    const IntegerSet playing = of(game_.playing);
    const IntegerSet drawn = where(here_.draws, playing);
    forbid(where(here_.loses, playing), [](const Label& there) { return !there.wins(); });
    forbid(drawn, [](const Label& there) { return there.loses; });
    demand(drawn, [](const Label& there) { return there.draws; });
    demand(where(here_.wins(), playing), [](const Label& there) { return there.loses; });
  }

  void check_values() const {
    require(where(here_.value < 0, cases_));
    require(where(here_.value > 0, of(game_.over_lost)));
    forbid(of(game_.playing), [&](const Label& there) { return there.value.is(here_.value); });
    demand(where(less_ < here_.value, of(game_.playing)),
           [&](const Label& there) { return there.value.is(less_); });
  }

 private:
  struct Step {
    Enclosure moves;
    Label there;
  };
  using Test = FunctionRef<Term(const Label& there)>;

  [[nodiscard]] static IntegerSet part_from(const IntegerSet& set, const IntegerSet& starts) {
    return set & starts.with_free(starts.variables(), set.variables() - starts.variables());
  }
  [[nodiscard]] IntegerSet of(const IntegerSet& states) const { return part_from(cases_, states); }
  [[nodiscard]] IntegerSet where(const Term& test, const IntegerSet& cases) const {
    return atoms_.where(test, cases);
  }
  void require_a_value(const Term& guarded) const try {
    read_condition(guarded.expr, atoms_.slots(Level::state),
                   game_.domain.with_free(game_.width(), cases_.variables() - game_.width()));
  } catch (const NotLinear&) {
    read_condition(guarded.expr, atoms_.slots(Level::state), cases_);
  }

  /// The part of `moves` whose target may meet the test.
  static IntegerSet may_meet(const Step& step, const IntegerSet& moves, const Term& test) {
    const Atoms& atoms = step.moves.atoms;
    const std::size_t own = moves.variables();
    const std::size_t more = step.moves.end_of(Level::target_atom) - own;
    IntegerSet met = atoms.where(test, moves.with_free(own, more));
    for (const Fact::Kind kind : {Fact::Kind::size, Fact::Kind::remainder})
      met = atoms.meeting(kind, met, own);
    return met.without(own, more);
  }

  void forbid(const IntegerSet& cases, Test test) const {
    for (const Step& step : steps_)
      require(may_meet(step, part_from(step.moves.possible, cases), test(step.there)));
  }

  void demand(const IntegerSet& cases, Test test) const {
    for (const IntegerSet& piece : convex_pieces(cases)) require(unsupported(piece, test));
  }

  /// The cases with no certain move whose target is sure to meet the test.
  [[nodiscard]] IntegerSet unsupported(IntegerSet cases, Test test) const {
    for (const Step& step : steps_) {
      if (cases.is_empty()) break;
      const Enclosure& moves = step.moves;
      const std::size_t loops = moves.end_of(Level::loop);
      const std::size_t loop_atoms = moves.end_of(Level::loop_atom) - loops;
      const std::size_t own = moves.given.variables();
      IntegerSet sources = moves.given.none();
      for (const IntegerSet& tried : convex_pieces(part_from(moves.certain, cases))) {
        const IntegerSet passes = tried.with_free(loops, loop_atoms) & moves.roughly_possible;
        const IntegerSet sure =
            tried - may_meet(step, passes, !test(step.there)).without(loops, loop_atoms);
        sources = sources | sure.without(own, sure.variables() - own);
      }
      cases = cases - moves.surely_in(sources, cases.variables());
    }
    return cases;
  }

  static void require(const IntegerSet& faults) {
    if (!faults.is_empty())
      throw BadWitness("the facts do not show that the solution follows from the moves");
  }

  const LinearGame& game_;
  Atoms atoms_;
  Label here_;
  Term less_ = 0;  // Any natural number, as a Grundy value that a move may have to reach.
  IntegerSet cases_;
  std::vector<Step> steps_;
};

}  // namespace

Term condition_for(Outcome outcome, const LinearSolution& solution, const Formulas& formulas) {
  Term found = solution.otherwise == outcome ? 1 : 0;
  for (std::size_t i = solution.cases.size(); i-- > 0;) {
    Term is_met = 0;
    for (const rules::Expr& one : formulas.cases[i]) is_met = is_met | one;
    // A later case counts only where this one does not hold.
    found = solution.cases[i].outcome != outcome              ? (!is_met) & found
            : is_number(found.expr) && found.expr->value == 0 ? is_met
                                                              : is_met | found;
  }
  return found;
}

void check_by_facts(const LinearSolution& solution, const Formulas& formulas,
                    const Subject& subject, const LinearGame& game) {
  const FactChecker checker(label_of(solution, formulas), formulas.grundy != nullptr, subject,
                            game);
  formulas.grundy ? checker.check_values() : checker.check_outcomes();
}

}  // namespace whowins::check
