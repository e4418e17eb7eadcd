// Guess and check, as in automaton_finder.cpp. The table comes from a search, since the moves are
// only enclosed, and each guess is tried at a few precisions. A flaw shows nothing about the guess.
// Tested in tests/proof/beyond_linear_test.cpp.

#include <numeric>
#include <set>

#include "discover/automatic_games.hpp"
#include "discover/automaton_learner.hpp"
#include "discover/bit_formulas.hpp"
#include "discover/enclosed_finder.hpp"
#include "discover/engine_tables.hpp"
#include "discover/guess.hpp"
#include "discover/numerations.hpp"
#include "discover/patterns.hpp"
#include "discover/precisions.hpp"
#include "discover/ratio_guess.hpp"
#include "present/automatic_expression.hpp"
#include "present/automaton_reading.hpp"

namespace whowins::discover {
namespace {

class AutomatonByFacts {
 public:
  AutomatonByFacts(const Task& task, Budget& budget)
      : task_(task),
        subject_(*task.subject),
        natural_(subject_.natural(budget, {.reach = 1})),
        games_(subject_),
        budget_(budget) {}

  Finding run() {
    if (task_.claim && proves(reading_of(*task_.claim))) return std::move(found_);
    if (!discover() || !task_.claim) return std::move(found_);
    const auto& truth = std::get<check::AutomaticSolution>(*found_.solution);
    const check::AutomaticGame& game =
        games_.in(truth.main().numeration(), budget_, found_.precision);
    if (auto state = first_difference(*task_.claim, truth, game, budget_))
      return {.counterexample = std::move(state)};
    return std::move(found_);
  }

 private:
  using Guess = FunctionRef<check::AutomaticSolution(const check::AutomaticGame&, Budget&)>;

  bool discover() {
    const SampleTable sample =
        tabulate_what_fits(subject_, task_.value, natural_.least(), task_.effort, budget_);
    task_.has_reached(sample.region(subject_));
    const Names names = subject_.names();
    if (task_.value == check::Value::outcome) {
      const std::optional<std::string> ratio = guess_ratio(sample, names, budget_);
      if (ratio && proves(reading_of({.lose = subject_.parse(*ratio, "a guess")}))) return true;
    }
    const NaturalTable table = as_natural(sample, task_.value, natural_.least());
    for (const Pattern& pattern : find_patterns(table, natural_, budget_)) {
      if (pattern.exceptions.empty() && proves(pattern.reading, pattern.numeration)) return true;
    }
    if (task_.effort == 0) return false;
    const auto linear = guess_linear(sample, task_.value, names, 0, budget_);
    if (linear && proves(reading_of(claim_of(*linear, subject_)))) return true;
    return learns(table);
  }

  /// Tries the smallest automaton that fits the table.
  bool learns(const NaturalTable& table) {
    std::optional<check::AutomaticSolution> best;
    for (const automata::Numeration& numeration : numerations_for(task_)) {
      try_within(budget_, claim_steps[0] / 4, [&](Budget& allowed) {
        auto learnt = learn_automata(table, numeration, allowed);
        if (learnt && (!best || size_of(*learnt) < size_of(*best))) best = std::move(learnt);
      });
    }
    if (!best) return false;
    const automata::Numeration numeration = best->main().numeration();
    // The last digit tells a remainder by the base, so the rules may well turn on that.
    const int base = numeration.is_base() ? numeration.a() : 1;
    return proves(numeration, {base, std::lcm(base, 6)},
                  [&](const check::AutomaticGame& game, Budget& allowed) {
                    check::AutomaticSolution guess = *best;
                    fit_to_game(guess, game, subject_, allowed);
                    return guess;
                  });
  }

  bool proves(const check::Reading& reading) {
    return proves(reading, task_.numeration.value_or(present::numeration_for(reading.terms)));
  }

  bool proves(const check::Reading& reading, automata::Numeration numeration) {
    if (task_.numeration.value_or(numeration) != numeration) return false;
    return proves(numeration, {modulus_for(reading.terms)},
                  [&](const check::AutomaticGame& game, Budget& allowed) {
                    return present::meaning(reading, task_.value, game, allowed);
                  });
  }

  bool proves(automata::Numeration numeration, const std::set<int>& moduli, Guess guess) {
    const bool bits = task_.effort > 0 && numeration == automata::Numeration::base(2);
    for (const int modulus : moduli) {
      for (const int reach : reaches_for(task_.effort)) {
        // Facts about bits serve to halve a number, which takes a reach of 2.
        if (bits && reach == 1) continue;
        const bool has_ended = try_within(
            budget_, steps_for_facts.at(task_.effort),
            [&](Budget& allowed) { test(numeration, {reach, modulus, bits}, guess, allowed); });
        if (found_.solution || !has_ended) return has_ended;
      }
    }
    return false;
  }

  void test(automata::Numeration numeration, check::Precision precision, Guess guess,
            Budget& budget) try {
    const check::AutomaticGame& game = games_.in(numeration, budget, precision);
    check::AutomaticSolution solution = guess(game, budget);
    if (game.flaws(solution, budget).is_empty())
      found_ = {.solution = std::move(solution), .precision = precision};
  } catch (const check::NotLinear&) {
    budget.check();
  }

  const Task& task_;
  Study& subject_;
  const check::NaturalGame& natural_;
  AutomaticGames games_;
  Budget& budget_;
  Finding found_;
};

}  // namespace

Finding find_automaton_by_facts(const Task& task, Budget& budget) {
  if (task.effort == most_effort || task.subject->is_linear(budget)) return {};
  return AutomatonByFacts(task, budget).run();
}

}  // namespace whowins::discover
