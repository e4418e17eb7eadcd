// Moves and counts from a linear proof, by intersecting its sets with the moves of one state or
// with a box. Tested in tests/proof/answers_test.cpp and by tests/proof/fuzzer_test.cpp.

#include "proof/answers.hpp"
#include "proof/enclosed_moves.hpp"
#include "proof/set_queries.hpp"

namespace whowins::proof {
namespace {

using check::IntegerSet;
using check::State;
using Watch = check::SetContext::Watch;

class LinearProof final : public Proof {
 public:
  using Proof::Proof;

  bool for_each_move_to(const State& from, const Goal& goal, rules::MoveVisitor visit,
                        Budget& budget) override {
    if (goal.grundy && value() != check::Value::grundy) return false;
    const Watch watch(game_.context(), budget);
    bool is_whole = true;
    Next next = Next::proceed;
    if (!game_.enclosures.empty() && rules::Evaluator(subject().over_states(), budget).ending(from))
      return true;
    if (!focus_on(from, false) && !focus_on(from, true)) {
      for (const rules::MoveRule& move : subject().rules().moves) {
        is_whole &= for_each_listed_move(*this, move, from, goal, visit, next, budget);
        if (next == Next::stop) return true;
      }
      return is_whole;
    }
    IntegerSet targets = game_.moves.after(from);
    for (const check::Enclosure& moves : game_.enclosures) {
      if (const std::optional<IntegerSet> exact = targets_of(moves.move, from)) {
        targets = targets | *exact;
        continue;
      }
      is_whole &= for_each_enclosed_move(*this, moves, from, goal, visit, next, budget);
      if (next == Next::stop) return true;
    }
    if (goal.grundy) {
      const std::size_t own = game_.coordinates;
      targets = targets & at_parameters(sets_.values, from)
                              .where({.zero = {term(own, -1, *goal.grundy)}})
                              .without(own, 1);
    } else if (goal.outcome == Outcome::lose) {
      targets = targets & at_parameters(sets_.lost, from);
    } else if (goal.outcome == Outcome::draw) {
      targets = targets - at_parameters(sets_.lost, from) - at_parameters(sets_.won, from);
    } else {
      targets = targets & at_parameters(sets_.won, from);
    }
    next = for_each_point(targets, [&](const Position& target) { return visit({target}); });
    return is_whole || next == Next::stop;
  }

  std::optional<Parts> best_move(const State& from, Budget& budget) override {
    if (sets_.layers.empty() && solution_.rank.empty()) return std::nullopt;
    const Watch watch(game_.context(), budget);
    const Verdict here = verdict(from, budget);
    const IntegerSet targets = game_.moves.after(from);
    std::optional<Position> best;
    if (here.turns.is_known() && here.turns.value > 0) {
      const check::Layer& before =
          sets_.layers[static_cast<std::size_t>(here.turns.value.word()) - 1];
      const bool wins = here.outcome == Outcome::win;
      best = any_point(targets & at_parameters(wins ? before.lost : before.won, from));
    } else if (!solution_.rank.empty() && here.outcome == Outcome::win) {
      const std::size_t own = game_.coordinates;
      const IntegerSet ranked = targets.with_free(own, 1) & at_parameters(sets_.values, from);
      if (const auto least = ranked.lowest(own)) {
        best = any_point(ranked.where({.zero = {term(own, -1, *least)}}).without(own, 1));
      }
    }
    if (!best) return std::nullopt;
    return Parts{*best};
  }

  Anatomy anatomy(Budget& budget) override {
    const Watch watch(game_.context(), budget);
    if (game_.parameters == 0) focus_on({}, false);
    if (sets_.layers.empty()) return {.regions = {sets_.lost, sets_.won}};
    Anatomy parts;
    for (const check::Layer& layer : sets_.layers) {
      parts.regions.insert(parts.regions.end(), {layer.lost, layer.won});
    }
    return parts;
  }

  std::optional<Integer> count(const State& lowest, const State& highest, Outcome outcome,
                               Budget& budget) override {
    constexpr std::int64_t steps = Budget::steps_in_a_second;
    check::Conjunction box;
    for (std::size_t i = 0; i < lowest.size(); ++i) {
      box.non_negative.push_back(term(i, 1, -lowest[i]));
      box.non_negative.push_back(term(i, -1, highest[i]));
    }
    try {
      const Watch watch(game_.context(), budget, steps);
      if (!focus_on(lowest, false)) return std::nullopt;
      if (outcome == Outcome::lose) return count_points(sets_.lost.where(box));
      if (outcome == Outcome::win) return count_points(sets_.won.where(box));
      return count_points(game_.domain.where(box)) -
             count_points((sets_.lost | sets_.won).where(box));
    } catch (const OutOfSteps&) {
      budget.check();
      return std::nullopt;
    }
  }

 private:
  [[nodiscard]] IntegerSet at_parameters(const IntegerSet& states, const State& state) const {
    return states.after({state.begin(), state.begin() + std::ssize(subject().rules().parameters)});
  }

  /// Rules that are not linear often are at a single state.
  [[nodiscard]] std::optional<IntegerSet> targets_of(const rules::MoveRule& move,
                                                     const State& from) const try {
    rules::Substitution values;
    for (std::size_t i = 0; i < from.size(); ++i) values[game_.slots[i]] = rules::number(from[i]);
    rules::MoveRule fixed = move;
    fixed.change_expressions([&](const rules::Expr& expr) { return substitute(expr, values); });
    return check::read_values(fixed.parts[0], fixed.clauses, {},
                              IntegerSet::of(game_.domain.context(), 0, {})) &
           at_parameters(game_.domain, from);
  } catch (const check::NotLinear&) {
    return std::nullopt;
  }

  /// A remainder by parameters is linear everywhere only once they have values: those of `state`.
  /// `with_idle` adds the coordinates that no move changes. False if that is not enough.
  bool focus_on(const State& state, bool with_idle) try {
    if (solution_.directions.empty() && !game_.precision.is_on()) return true;
    check::Conjunction fixed;
    for (std::size_t i = 0; i < game_.parameters; ++i) fixed.zero.push_back(term(i, -1, state[i]));
    for (std::size_t i = game_.parameters; with_idle && i < game_.width(); ++i) {
      const auto keeps_it = [&](const rules::MoveRule& move) {
        return same_tree(move.parts[0][i - game_.parameters], rules::variable(game_.slots[i]));
      };
      if (std::ranges::all_of(subject().rules().moves, keeps_it))
        fixed.zero.push_back(term(i, -1, state[i]));
    }
    if (fixed.zero == focus_) return true;
    sets_ = read_sets(solution_, *labels().formulas(), game_, game_.domain.where(fixed));
    focus_ = fixed.zero;
    return true;
  } catch (const check::NotLinear&) {
    return false;
  }

  const check::LinearSolution& solution_ =
      std::get<check::LinearSolution>(checked().certificate().solution);
  const check::LinearGame& game_ = checked().game();
  check::LinearSets sets_ = std::get<check::LinearSets>(checked().workings());
  std::optional<std::vector<Affine>> focus_;
};

}  // namespace

template <>
std::unique_ptr<Proof> answers_from<check::LinearSolution>(check::Checked checked, Budget& budget) {
  return std::make_unique<LinearProof>(std::move(checked), budget);
}

}  // namespace whowins::proof
