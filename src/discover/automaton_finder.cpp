// Guess and check. A table suggests well-known patterns first, and then automata in each
// numeration, the smallest first. Each guess meets the checker under a small allowance of steps,
// since a wrong one can be costly to refute. A flaw beyond the table shows in which direction the
// next table must reach. Tested in tests/proof/automaton_test.cpp.
#include "discover/automaton_finder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <random>
#include <ranges>

#include "automata/logic.hpp"
#include "discover/automatic_games.hpp"
#include "discover/automaton_learner.hpp"
#include "discover/engine_tables.hpp"
#include "discover/equalities.hpp"
#include "discover/numerations.hpp"
#include "discover/patterns.hpp"
#include "discover/periodic_guess.hpp"
#include "discover/sorted_guess.hpp"
#include "discover/verify.hpp"
#include "present/automatic_expression.hpp"
#include "present/automaton_reading.hpp"
#include "proof/audit.hpp"

namespace whowins::discover {
namespace {

using automata::Automaton;
using automata::Numeration;
using check::AutomaticGame;
using check::AutomaticSolution;
using check::Reading;
using present::meaning;
using present::smallest_state;

/// A table to try, and what it may cost.
struct Stage {
  int effort;
  int least_width;  // More variables need more cells for as many digits.
  std::int64_t cells;
  std::int64_t longest_side;
  std::int64_t steps;  // For the table; each guess gets a share too.
  /// For a box of which an engine lists only the lost cells.
  std::int64_t lost_rows = 0;
  bool tries_sorted = false;
};
constexpr std::array<Stage, 7> stages{{
    {0, 1, 33'000, 2'000, 12'000'000},
    {1, 1, 280'000, 20'000, 80'000'000},
    {1, 2, 2'200'000, 20'000, 160'000'000, 30'000, true},
    {2, 1, 4'400'000, 200'000, 800'000'000, 400'000},
    {2, 3, 17'000'000, 200'000, 1'600'000'000},
    // Only `--time` gives room for these.
    {2, 3, 90'000'000, 200'000, 16'000'000'000},
    {2, 4, 1'100'000'000, 200'000, 160'000'000'000},
}};
/// By effort.
constexpr std::array<std::int64_t, most_effort + 1> guess_steps{30'000'000, 60'000'000,
                                                                300'000'000};
constexpr int max_checks = 2;
constexpr int spot_checks = 200;

/// Whether lost states, and no others, lack a move to a lost state (draws apart), at random states
/// a little beyond the table and where they lead. It is far cheaper than the check for all states.
bool survives_spot_checks(const AutomaticSolution& solution, const AutomaticGame& game,
                          const NaturalTable& table, Budget& budget) {
  const auto winning_moves = game.moves_to(*solution.lost, budget);
  std::minstd_rand random(1);  // NOLINT(*-random-generator-seed): results must repeat.
  std::optional<automata::Tuple> state;
  for (int round = 0; round < spot_checks; ++round) {
    if (!state) {
      state.emplace();
      for (std::size_t i = 0; i < table.extents.size(); ++i) {
        const std::int64_t reach = table.extents[i] * (table.is_whole[i] ? 1 : 4);
        state->emplace_back(static_cast<std::int64_t>(random()) % reach);
      }
    }
    const automata::Spelled digits = spell(*state, game.numeration());
    std::optional<automata::Tuple> reply;
    for (const AutomaticGame::Moves& moves : winning_moves) {
      const auto take = [&](const automata::Tuple& changed) {
        reply = moves.target(*state, changed);
        return Next::stop;
      };
      if (!reply) for_each_member(moves.relation, digits, take, budget);
    }
    const bool wins = !contains(*solution.lost, digits) && !contains(*solution.drawn, digits);
    if (contains(game.playing(), digits) && wins != reply.has_value()) return false;
    state = std::move(reply);
  }
  return true;
}

/// `reading` where no ending holds, and elsewhere what the endings say.
Reading with_endings(const Reading& reading, const rules::Rules& rules) {
  check::Term lost = present::nim_condition(reading);
  for (const rules::Ending& ending : std::views::reverse(rules.endings)) {
    const check::Term holds = ending.condition;
    lost = ending.outcome == Outcome::lose ? holds | lost : (!holds) & lost;
  }
  return {Reading::Kind::formula, {lost.expr}};
}

class AutomatonSearch {
 public:
  AutomatonSearch(const Task& task, Budget& budget)
      : task_(task),
        budget_(budget),
        natural_(task.subject->natural(budget)),
        games_(*task.subject),
        wanted_(natural_.width(), 1) {}

  Finding run() {
    if (task_.claim) return test_claim(*task_.claim);
    std::optional<AutomaticSolution> found = discover();
    return {.solution = std::move(found), .proof = std::move(proof_)};
  }

  Finding test_guess(const Claim& guess) {
    Finding finding;
    attempt(guess_steps.at(task_.effort), [&](Budget& budget) {
      const AutomaticGame& game = games_.in(Numeration::base(2), budget);
      AutomaticSolution said = meaning(reading_of(guess), task_.value, game, budget);
      if (const auto flaw = shortest_member(game.flaws(said, budget))) {
        finding.counterexample = natural_.to_state(*flaw);
      } else {
        finding = {std::move(said)};
      }
    });
    return finding;
  }

 private:
  void attempt(std::int64_t steps, FunctionRef<void(Budget&)> work) {
    try_within(budget_, steps, work);
  }

  Finding test_claim(const Claim& claim) {
    const Reading reading = reading_of(claim);
    const Numeration numeration = task_.numeration.value_or(present::numeration_for(reading.terms));
    Finding finding;
    std::optional<AutomaticSolution> said;
    attempt(claim_steps.at(task_.effort), [&](Budget& budget) {
      const AutomaticGame& game = games_.in(numeration, budget);
      said = meaning(reading, task_.value, game, budget);
      const Automaton flaws = game.flaws(*said, budget);
      if (flaws.is_empty()) {
        finding = {*said};
      } else if (every_move_shrinks()) {
        // All that can follow the smallest flaw is right, so the claim itself is wrong there.
        finding.counterexample = smallest_state(flaws, game, budget);
      }
    });
    if (!said || finding.solution || finding.counterexample) return finding;
    // A false claim may have far more states than the solution, and be too costly to check.
    attempt(claim_steps.at(task_.effort), [&](Budget& budget) {
      const auto truth = discover();
      if (!truth || truth->main().numeration() != numeration) return;
      const AutomaticGame& game = games_.in(numeration, budget);
      finding.counterexample =
          smallest_state(present::differences(*said, *truth, game, budget), game, budget);
    });
    return finding;
  }

  /// Whether each move lowers the sum of the absolute values.
  [[nodiscard]] bool every_move_shrinks() const {
    const check::LinearGame& linear = natural_.linear();
    const check::SetContext::Watch watch(linear.context(), budget_);
    Affine growth;
    for (std::size_t i = linear.parameters; i < linear.width(); ++i) {
      if (natural_.least()[i] < 0) return false;
      growth = growth + term(i + linear.coordinates) - term(i);
    }
    return linear.moves.where({.non_negative = {growth}}).is_empty();
  }

  std::optional<AutomaticSolution> discover() {
    const int shrink = task_.value == check::Value::grundy ? 4 : 1;
    std::vector<std::int64_t> last_box;
    for (const Stage& stage : stages) {
      if (stage.effort != task_.effort || stage.least_width > natural_.width()) continue;
      if (stage.steps > Budget::patience && !budget_.has_time_limit()) continue;
      stage_ = stage;
      if (stage.lost_rows > 0 && !proved_) try_lost_points();
      // The second box differs only if a flaw has asked for another shape.
      for (int round = 0; round < 2 && !proved_; ++round) {
        auto box = even_box(natural_, stage.cells / shrink, stage.longest_side / shrink, wanted_);
        if (box.empty() || box == last_box) break;
        try_table(box);
        last_box = std::move(box);
      }
      wanted_.assign(wanted_.size(), 1);
    }
    return std::move(proved_);
  }

  void try_table(const std::vector<std::int64_t>& box) {
    attempt(std::numeric_limits<std::int64_t>::max(), [&](Budget& budget) {
      const NaturalTable table = solve_table(natural_, task_.value, box, stage_.steps, budget);
      task_.has_reached(fmt::format("a table of {} cells", table.cells.size()));
      try_patterns(table, false);
      const bool has_endings = !natural_.linear().endings.empty();
      if (!proved_ && has_endings && task_.value == check::Value::outcome)
        try_patterns(without_endings(table, natural_, budget), true);
      // A bare automaton is the last resort: other methods get a first try at something simpler.
      if (!proved_ && task_.effort > 0) try_learning(table);
      if (!proved_ && task_.effort > 0) try_periods(table);
      if (!proved_ && stage_.tries_sorted) try_sorted(table);
    });
  }

  /// A guess that agrees with a large table and is easy to say is nearly always right.
  [[nodiscard]] std::int64_t steps_for_a_pattern() const {
    return task_.effort == 0 ? 8 * stage_.steps : Budget::no_limit;
  }

  void try_lost_points() {
    if (task_.value != check::Value::outcome) return;
    std::optional<NaturalTable> table;
    attempt(stage_.steps / 8, [&](Budget& budget) {
      table = list_lost(*task_.subject, natural_, stage_.lost_rows, budget);
    });
    if (table) try_learning(*table);
  }

  void try_periods(const NaturalTable& table) {
    if (task_.numeration.value_or(Numeration::base(2)) != Numeration::base(2)) return;
    std::optional<Automaton> lost;
    attempt(2 * stage_.steps, [&](Budget& budget) { lost = guess_periodic(table, budget); });
    if (!lost) return;
    attempt(steps_for_a_pattern(), [&](Budget& budget) {
      const AutomaticGame& game = games_.without_moves(lost->numeration(), budget);
      AutomaticSolution solution{.lost = lost, .drawn = nothing(lost->alphabet(), budget)};
      fit_to_game(solution, game, *task_.subject, budget);
      test(std::move(solution), game, table, budget);
    });
  }

  void try_sorted(const NaturalTable& table) {
    attempt(steps_for_a_pattern(), [&](Budget& budget) {
      const auto reading = guess_sorted(table, natural_.least(), *task_.subject, budget);
      if (!reading) return;
      const AutomaticGame& game =
          games_.without_moves(task_.numeration.value_or(Numeration::base(2)), budget);
      test(meaning(*reading, task_.value, game, budget), game, table, budget);
    });
  }

  /// A table that `lacks_endings` has those cells blanked out.
  void try_patterns(const NaturalTable& table, bool lacks_endings) {
    for (Pattern& pattern : find_patterns(table, natural_, budget_)) {
      if (task_.numeration.value_or(pattern.numeration) != pattern.numeration) continue;
      if (lacks_endings) {
        if (pattern.reading.kind != Reading::Kind::nim_sum || !pattern.exceptions.empty()) continue;
        pattern.reading = with_endings(pattern.reading, task_.subject->rules());
      }
      attempt(steps_for_a_pattern(), [&](Budget& budget) {
        const AutomaticGame& game = task_.effort == 0
                                        ? games_.in(pattern.numeration, budget)
                                        : games_.without_moves(pattern.numeration, budget);
        AutomaticSolution solution = meaning(pattern.reading, task_.value, game, budget);
        for (const automata::Tuple& exception : pattern.exceptions) {
          Automaton point = game.domain();
          for (const automata::Variable i : natural_.state_variables()) {
            point =
                both(point, is_zero(term(i) + -exception[i], game.numeration(), budget), budget);
          }
          solution.lost = differing(*solution.lost, point, budget);
        }
        test(std::move(solution), game, table, budget);
      });
      if (proved_) return;
    }
  }

  void try_learning(const NaturalTable& table) {
    std::vector<AutomaticSolution> learnt;
    for (const Numeration& numeration : numerations_for(task_)) {
      attempt(stage_.steps / 4, [&](Budget& budget) {
        if (auto solution = learn_automata(table, numeration, budget)) {
          learnt.push_back(std::move(*solution));
        }
      });
    }
    std::ranges::stable_sort(learnt, {}, size_of);
    int checks = 0;
    for (std::size_t i = 0; i < learnt.size() && checks < max_checks && !proved_; ++i) {
      attempt(stage_.steps, [&](Budget& budget) {
        AutomaticSolution& solution = learnt[i];
        const AutomaticGame& game = games_.in(solution.main().numeration(), budget);
        fit_to_game(solution, game, *task_.subject, budget);
        if (solution.lost && !survives_spot_checks(solution, game, table, budget)) return;
        ++checks;
        test(std::move(solution), game, table, budget);
      });
    }
  }

  void test(AutomaticSolution guess, const AutomaticGame& game, const NaturalTable& table,
            Budget& budget) {
    std::optional<automata::Tuple> flaw;
    if (task_.effort == 0) {
      flaw = shortest_member(game.flaws(guess, budget));
      if (!flaw) prefer_equalities(guess, game, budget);
    } else {
      prefer_equalities(guess, game, budget);
      flaw = flaw_in_proof(guess, budget);
    }
    if (!flaw) {
      proved_ = std::move(guess);
      return;
    }
    for (std::size_t i = 0; i < wanted_.size(); ++i) {
      const Integer& value = (*flaw)[i];
      if (value >= table.extents[i] && value < stage_.longest_side) {
        wanted_[i] = std::max(wanted_[i], 4 * value.word());
      }
    }
  }

  /// What is left for the later efforts is costly to check, so the checker alone does that.
  std::optional<automata::Tuple> flaw_in_proof(const AutomaticSolution& guess, Budget& budget) try {
    proof_ = certify(guess, task_.subject, budget);
    return std::nullopt;
  } catch (const proof::AuditFailed&) {
    throw;
  } catch (const check::Rejected& rejection) {
    return natural_.to_natural(rejection.where.value_or(natural_.least()));
  }

  void prefer_equalities(AutomaticSolution& guess, const AutomaticGame& game, Budget& budget) {
    const std::optional<Reading>& said = guess.reading;
    const bool may_be_linear =
        !said || (said->kind == Reading::Kind::nim_sum && said->terms.size() == 2);
    if (!may_be_linear || guess.grundy || !guess.drawn->is_empty()) return;
    if (auto plainer = as_equalities(*guess.lost, game, *task_.subject, budget)) {
      guess.reading = std::move(plainer);
    }
  }

  const Task& task_;
  Stage stage_{};
  Budget& budget_;
  const check::NaturalGame& natural_;
  AutomaticGames games_;
  std::vector<std::int64_t> wanted_;  // How long the next table should be in each direction.
  std::optional<AutomaticSolution> proved_;
  std::shared_ptr<proof::Proof> proof_;
};

}  // namespace

Finding find_automaton(const Task& task, Budget& budget) {
  if (task.value == check::Value::grundy && task.subject->rules().why_no_grundy()) return {};
  if (task.subject->rules().has_splits()) return {};
  return AutomatonSearch(task, budget).run();
}

Finding test_by_automata(const Task& task, const Claim& guess, Budget& budget) {
  return AutomatonSearch(task, budget).test_guess(guess);
}

}  // namespace whowins::discover
