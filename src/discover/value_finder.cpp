// Tested in tests/proof/claims_test.cpp and tests/proof/saltus_test.cpp.
#include "discover/value_finder.hpp"

#include "discover/automatic_games.hpp"
#include "discover/automaton_learner.hpp"
#include "discover/engine_tables.hpp"
#include "discover/guess.hpp"
#include "discover/value_formulas.hpp"
#include "present/automatic_expression.hpp"
#include "present/automaton_reading.hpp"

namespace whowins::discover {
namespace {

class ValueFinder {
 public:
  ValueFinder(const Task& task, Budget& budget)
      : task_(task),
        subject_(*task.subject),
        game_(subject_.natural(budget), automata::Numeration::base(2), budget),
        budget_(budget) {}

  Finding run() {
    const Claim claim = task_.claim.value_or(Claim{});
    if (claim.grundy && proves(claim.grundy)) return {std::move(proved_)};
    discover();
    if (!proved_ || !task_.claim) return {std::move(proved_)};
    if (auto state = difference_from(claim)) return {.counterexample = std::move(state)};
    return {std::move(proved_)};
  }

 private:
  bool proves(check::AutomaticSolution guess) {
    if (game_.flaws(guess, budget_).is_empty()) proved_ = std::move(guess);
    return proved_.has_value();
  }
  bool proves(const rules::Expr& formula) {
    return proves(
        present::meaning(reading_of({.grundy = formula}), check::Value::grundy, game_, budget_));
  }

  void discover() {
    const check::NaturalGame& natural = game_.natural();
    const bool has_splits = !natural.splits.empty();
    const SampleTable table =
        tabulate_what_fits(subject_, check::Value::grundy, natural.least(), task_.effort, budget_);
    task_.has_reached(table.region(subject_));
    std::vector<std::string> formulas = value_formulas(table, subject_.names());
    if (has_splits) {
      if (const auto linear =
              guess_linear(table, check::Value::grundy, subject_.names(), 0, budget_))
        formulas.insert(formulas.begin(), linear->grundy);
    }
    for (const std::string& formula : formulas) {
      if (proves(subject_.parse(formula, "a guess"))) return;
    }
    // Values that stay small are for the periods: an automaton fits them by chance, at great cost.
    const bool keeps_rising =
        4 * std::int64_t{std::ranges::max(table.labels)} > std::ssize(table.labels);
    if (!has_splits || task_.effort == 0 || !keeps_rising) return;
    auto learnt = learn_automata(as_natural(table, check::Value::grundy, natural.least()),
                                 game_.numeration(), budget_);
    if (learnt) proves({.grundy = both(*learnt->grundy, game_.domain(), budget_)});
  }

  std::optional<check::State> difference_from(const Claim& claim) {
    if (claim.grundy) return first_difference(claim, *proved_, game_, budget_);
    const automata::Variable value = game_.natural().grundy_variable();
    const check::AutomaticSolution outcomes{
        .lost = automata::exists(
            {value}, {*proved_->grundy, is_zero(term(value), game_.numeration(), budget_)},
            budget_),
        .drawn = nothing(game_.domain().alphabet(), budget_)};
    return first_difference(claim, outcomes, game_, budget_);
  }

  const Task& task_;
  Study& subject_;
  check::AutomaticGame game_;
  Budget& budget_;
  std::optional<check::AutomaticSolution> proved_;
};

}  // namespace

Finding find_values_in_bits(const Task& task, Budget& budget) {
  // The last effort is left to the search for a long period, which needs nearly all of it.
  if (task.effort == most_effort && !task.claim) return {};
  const rules::Rules& rules = task.subject->rules();
  const bool is_one_heap =
      task.value == check::Value::grundy && !task.claim && task.subject->names().size() == 1;
  if (rules.why_no_grundy() ||
      (rules.has_splits() ? rules.why_no_sums().has_value() : !is_one_heap) ||
      task.numeration.value_or(automata::Numeration::base(2)) != automata::Numeration::base(2)) {
    return {};
  }
  Finding finding;
  try_within(budget, 4 * claim_steps.at(task.effort),
             [&](Budget& allowed) { finding = ValueFinder(task, allowed).run(); });
  return finding;
}

}  // namespace whowins::discover
