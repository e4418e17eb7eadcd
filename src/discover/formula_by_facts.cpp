// A search's table suggests formulas, and the checker tries each at a few precisions. A failure
// shows nothing about the formula, so a false claim is left to the hunts for counterexamples.
// Tested in tests/proof/beyond_linear_test.cpp.

#include <set>

#include "check/formula_check.hpp"
#include "discover/automatic_games.hpp"
#include "discover/enclosed_finder.hpp"
#include "discover/guess.hpp"
#include "discover/precisions.hpp"
#include "discover/remainder_guess.hpp"
#include "rules/print.hpp"

namespace whowins::discover {
namespace {

class FormulaByFacts {
 public:
  FormulaByFacts(const Task& task, Budget& budget)
      : task_(task),
        subject_(*task.subject),
        is_linear_(subject_.is_linear(budget)),
        budget_(budget) {}

  Finding run() {
    if (is_linear_ && !subject_.is_symbolic() && !task_.claim) return {};
    if (!subject_.always_ends(budget_, {.reach = 1})) return {};
    if (task_.claim) return judge(*task_.claim);
    const Names names = subject_.names();
    const std::size_t parameters = subject_.rules().parameters.size();
    const SampleTable table =
        parameters > 0 ? tabulate_for_remainders(subject_, task_.value, task_.effort, budget_)
                       : tabulate_what_fits(subject_, task_.value, nearest_corner(subject_),
                                            task_.effort, budget_);
    task_.has_reached(table.region(subject_));
    Finding found;
    if (parameters > 0)
      found = test(guess_remainders(table, task_.value, names, parameters, budget_));
    if (!found.solution && !is_linear_)
      found = test(guess_linear(table, task_.value, names, 0, budget_));
    return found;
  }

 private:
  Finding judge(const Claim& claim) {
    // A certificate's first case hides its second, but a claim is false where both hold.
    if (claim.draw) return {};
    const rules::Expr formula = claim.grundy ? claim.grundy : claim.lose;
    if (is_linear_) {
      check::Atoms atoms(subject_, {.reach = 1});
      atoms.linear(formula);
      if (atoms.variables().empty()) return {};
    }
    const std::string text = to_text(formula, subject_.rules());
    return test(claim.grundy ? check::LinearSolution{.grundy = text}
                             : check::LinearSolution{.cases = {{{text}}}});
  }

  Finding test(const std::optional<check::LinearSolution>& guess) {
    if (!guess) return {};
    const check::Formulas formulas(subject_, *guess, budget_);
    const int modulus = modulus_for(formulas.labelling());
    // Remainders cost the most, and linear rules seldom need them.
    for (const int tried : std::set{is_linear_ ? 1 : modulus, modulus}) {
      for (const int reach : reaches_for(task_.effort)) {
        const check::Precision precision{reach, tried};
        bool has_passed = false;
        const bool has_ended = try_within(
            budget_, steps_for_facts.at(task_.effort),
            [&](Budget& allowed) { has_passed = passes(*guess, formulas, precision, allowed); });
        if (has_passed) return {.solution = *guess, .precision = precision};
        if (!has_ended) return {};
      }
    }
    return {};
  }

  bool passes(const check::LinearSolution& guess, const check::Formulas& formulas,
              check::Precision precision, Budget& budget) try {
    const check::LinearGame& game = subject_.linear(budget, precision);
    const check::SetContext::Watch watch(game.context(), budget);
    check_by_facts(guess, formulas, subject_, game);
    return subject_.always_ends(budget, precision);
  } catch (const check::BadWitness&) {
    return false;
  }

  const Task& task_;
  Study& subject_;
  bool is_linear_;
  Budget& budget_;
};

}  // namespace

Finding find_formula_by_facts(const Task& task, Budget& budget) {
  if (task.effort == most_effort || task.subject->rules().has_splits()) return {};
  try {
    return FormulaByFacts(task, budget).run();
  } catch (const check::NotLinear&) {
    if (!task.subject->is_linear(budget)) throw;
    return {};  // The claim is beyond the facts, and other methods say more of why.
  }
}

}  // namespace whowins::discover
