// Finds linear proofs: by layers where they finish, and otherwise by guessing from a table or from
// the first layers. Where a guess first fails the conditions, a new table is solved around that
// state, trusting the guess below it, so even rules that change at 10^9 are followed. Tested in
// tests/proof/linear_test.cpp and tests/proof/soundness_test.cpp.

#include "discover/linear_finder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "discover/automaton_finder.hpp"
#include "discover/guess.hpp"
#include "discover/layers.hpp"
#include "discover/verify.hpp"
#include "present/automatic_expression.hpp"
#include "present/statement.hpp"
#include "rules/print.hpp"

namespace whowins::discover {
namespace {

using check::IntegerSet;
using check::LinearSolution;
using Watch = check::SetContext::Watch;

struct Allowance {
  std::size_t layers;
  std::int64_t steps;
};
constexpr std::array<Allowance, 3> allowances{
    {{7, 64'000'000}, {16, 400'000'000}, {64, 2'400'000'000}}};

/// The outcomes that a solution gives.
struct Outcomes {
  IntegerSet lost;
  IntegerSet drawn;
};

class LinearFinder {
 public:
  LinearFinder(const Task& task, Budget& budget)
      : task_(task),
        subject_(*task.subject),
        game_(subject_.linear(budget)),
        names_(subject_.names()),
        allowance_(allowances.at(static_cast<std::size_t>(task.effort))),
        budget_(budget) {}

  Finding run() {
    if (!game_.splits.empty()) return {};
    always_ends_ = subject_.always_ends(budget_);
    if (!always_ends_ && task_.value == check::Value::grundy) return {};
    if (always_ends_ && is_for_automata()) return {};
    if (task_.claim) return judge(*task_.claim);
    if (always_ends_ && task_.value == check::Value::outcome) {
      Finding found = test_intricate_guess();
      if (found.solution) return found;
    }
    return finding(solve());
  }

  /// The checker is the judge of these.
  Finding run_with_symbolic_remainder() {
    if (game_.parameters == 0 || !game_.splits.empty() || !subject_.always_ends(budget_)) return {};
    if (is_for_automata()) return {};
    if (task_.claim) {
      // A certificate's first case hides its second, but a claim is false where both hold.
      return task_.effort == 0 && !task_.claim->draw ? finding(written(*task_.claim)) : Finding{};
    }
    if (task_.effort == most_effort) return {};
    always_ends_ = true;
    return finding(
        guess_symbolic_remainder(table(), task_.value, names_, game_.parameters, budget_));
  }

 private:
  /// A claim about each digit costs isl a remainder for each, in calls that it cannot count.
  [[nodiscard]] bool is_for_automata() const {
    if (!task_.claim) return false;
    const Claim& claim = *task_.claim;
    return std::ranges::any_of(std::array{claim.lose, claim.draw, claim.grundy},
                               present::loops_over_places);
  }

  static Finding finding(std::optional<LinearSolution> solution) {
    if (!solution) return {};
    const auto& cases = solution->cases;
    if (cases.size() == 1 && !cases[0].turns &&
        cases[0].where == check::Alternatives{check::always}) {
      solution = {.otherwise = cases[0].outcome};
    }
    return {std::move(*solution)};
  }

  /// Runs one way of solving, which may run out of its share of the work.
  std::optional<LinearSolution> attempt(FunctionRef<std::optional<LinearSolution>()> way) {
    try {
      const Watch watch(game_.context(), budget_, allowance_.steps);
      return way();
    } catch (const OutOfSteps&) {
      budget_.check();
      return std::nullopt;
    }
  }

  std::optional<LinearSolution> solve() {
    if (task_.value == check::Value::grundy) return attempt([&] { return grundy_from_table(); });
    // Where play always ends, it can seldom be bounded, so the layers come second and get less.
    if (always_ends_) {
      if (auto solution = attempt([&] { return outcomes_from_table(); })) return solution;
    }
    const std::int64_t steps = always_ends_ ? allowance_.steps / 8 : allowance_.steps * 8;
    const Layers layers = find_layers(game_, allowance_.layers, steps, budget_);
    if (layers.is_complete) {
      const Watch watch(game_.context(), budget_);
      return solution_by_layers(game_, layers, names_);
    }
    if (!always_ends_) {
      if (auto solution = attempt([&] { return outcomes_from_table(); })) return solution;
    }
    return attempt([&]() -> std::optional<LinearSolution> {
      const std::optional<IntegerSet> lost = extrapolate_losses(game_, layers);
      if (!lost || !check::outcome_faults(game_, *lost, game_.over_drawn).is_empty())
        return std::nullopt;
      return written({*lost, game_.over_drawn});
    });
  }

  [[nodiscard]] bool is_near_least(const check::State& state) const {
    constexpr int near = 3;
    for (std::size_t i = 0; i < state.size(); ++i) {
      const std::optional<Integer> least = game_.domain.lowest(i);
      if (!least || state[i] - *least > near) return false;
    }
    return true;
  }

  /// Patterns grow outward from where the game is over.
  [[nodiscard]] SampleTable table() const {
    const auto end = (game_.over_lost | game_.over_won | game_.over_drawn).smallest_point();
    SampleTable solved =
        always_ends_ && task_.value == check::Value::outcome && end && is_near_least(*end)
            ? tabulate_linear(subject_, task_.effort, budget_)
            : tabulate(subject_, task_.value, end ? *end : nearest_corner(subject_), task_.effort,
                       budget_);
    task_.has_reached(fmt::format("a table of {} cells", solved.labels.size()));
    return solved;
  }

  rules::Expr parse(const std::string& text) { return subject_.parse(text, "a guess"); }

  Outcomes outcomes_of(const LinearSolution& solution) {
    IntegerSet open = game_.domain;
    Outcomes outcomes{open.none(), open.none()};
    for (const LinearSolution::Case& one : solution.cases) {
      IntegerSet holds = open.none();
      for (const std::string& text : one.where) holds = holds | game_.where(parse(text));
      if (one.outcome == Outcome::lose) outcomes.lost = outcomes.lost | (holds & open);
      if (one.outcome == Outcome::draw) outcomes.drawn = outcomes.drawn | (holds & open);
      if (&one != &solution.cases.back() || solution.has_layers()) open = open - holds;
    }
    if (solution.has_layers()) outcomes.drawn = open;
    return outcomes;
  }

  const std::optional<LinearSolution>& guessed_outcomes() {
    if (!std::exchange(has_guessed_, true)) {
      guess_ = attempt(
          [&] { return guess_linear(table(), task_.value, names_, task_.effort, budget_); });
    }
    return guess_;
  }

  /// Each remainder in a guess multiplies the work of isl, so one with several goes to automata.
  Finding test_intricate_guess() {
    constexpr int most_remainders = 3;
    const std::optional<LinearSolution>& guess = guessed_outcomes();
    if (!guess || std::ranges::count(present::statement_of(*guess), '%') <= most_remainders)
      return {};
    try {
      Finding tested = test_by_automata(task_, claim_of(*guess, subject_), budget_);
      // Far away, the rules may have changed, and the guess is worth correcting.
      const auto is_far = [](const Integer& value) { return abs(value) > 1000; };
      if (!std::ranges::any_of(tested.counterexample.value_or(check::State{}), is_far)) {
        guess_.reset();
      }
      return {std::move(tested.solution)};
    } catch (const plan::Declined&) {
      return {};
    } catch (const check::NotLinear&) {
      return {};
    }
  }

  std::optional<LinearSolution> outcomes_from_table() {
    const std::optional<LinearSolution>& guess = guessed_outcomes();
    if (!guess) return std::nullopt;
    Outcomes outcomes = outcomes_of(*guess);
    // At first, a fault is better met with a larger table, which keeps the formula short.
    const int most_corrections = task_.effort == 0 ? 0 : 4;
    for (int corrections = 0;; ++corrections) {
      const auto fault =
          check::outcome_faults(game_, outcomes.lost, outcomes.drawn).smallest_point();
      if (!fault)
        return corrections == 0 ? with_evidence(*guess, outcomes.lost) : written(outcomes);
      if (corrections == most_corrections || !correct(outcomes, *fault)) return std::nullopt;
    }
  }

  /// The sum of the absolute values of a state's coordinates.
  [[nodiscard]] std::string size_text() const {
    std::string text;
    for (std::size_t i = 0; i < subject_.rules().named_coordinates(); ++i) {
      text += fmt::format("{}abs({})", i == 0 ? "" : " + ", names_[game_.parameters + i]);
    }
    return text;
  }

  /// Guesses again for the states no smaller than `fault`, from a game that ends below it.
  bool correct(Outcomes& guess, const check::State& fault) {
    const rules::Expr size = parse(size_text());
    const rules::Expr is_below =
        rules::make(rules::Op::less, {size, rules::number(subject_.value(size, fault, budget_))});
    std::vector<rules::Ending> endings;
    const auto end_below = [&](const rules::Expr& condition, Outcome outcome) {
      endings.push_back({{}, rules::make(rules::Op::logical_and, {is_below, condition}), outcome});
    };
    for (const LinearSolution::Case& one : cases_for(guess).cases) {
      for (const std::string& text : one.where) end_below(parse(text), one.outcome);
    }
    end_below(rules::number(1), Outcome::win);
    rules::Rules shortened = subject_.rules();
    shortened.endings.insert(shortened.endings.begin(), endings.begin(), endings.end());

    const Study rest(shortened, {}, budget_);
    const auto next = guess_linear(tabulate(rest, task_.value, fault, 0, budget_), task_.value,
                                   names_, 0, budget_);
    if (!next) return false;
    const Outcomes above = outcomes_of(*next);
    const IntegerSet below = game_.where(is_below);
    guess = {((guess.lost & below) | (above.lost - below)).simplified(),
             ((guess.drawn & below) | (above.drawn - below)).simplified()};
    return true;
  }

  std::optional<LinearSolution> written(const Outcomes& outcomes) {
    return with_evidence(cases_for(outcomes), outcomes.lost);
  }

  [[nodiscard]] LinearSolution cases_for(const Outcomes& outcomes) const {
    const auto& [lost, drawn] = outcomes;
    LinearSolution solution;
    if (!lost.is_empty()) solution.cases.push_back({condition_text(lost, game_.domain, names_)});
    if (!drawn.is_empty()) {
      solution.cases.push_back({condition_text(drawn, game_.domain - lost, names_), Outcome::draw});
    }
    return solution;
  }

  /// For outcomes that meet the conditions: adds a rank if play can loop.
  std::optional<LinearSolution> with_evidence(LinearSolution solution, const IntegerSet& lost) {
    if (always_ends_) return solution;
    for (const std::string& rank : candidate_ranks(lost)) {
      const IntegerSet ranks = game_.graph(parse(rank)) & lost.with_free(game_.width(), 1);
      if (!check::rank_faults(game_, ranks).is_empty()) continue;
      solution.rank = rank;
      return solution;
    }
    return std::nullopt;
  }

  /// Single variables, sums and differences: each measured from its end, or from 0.
  [[nodiscard]] std::vector<std::string> candidate_ranks(const IntegerSet& lost) {
    std::vector<Affine> sums(1);
    const std::size_t named = game_.parameters + subject_.rules().named_coordinates();
    for (std::size_t i = game_.parameters; i < named; ++i) {
      sums[0] = sums[0] + term(i);
      if (named > game_.parameters + 1) sums.push_back(term(i));
      for (std::size_t k = 0; k < i; ++k) sums.push_back(term(k) - term(i));
    }
    std::vector<std::string> ranks;
    for (const Affine& sum : sums) {
      const std::string text = sum_text(sum, names_);
      const IntegerSet values = (game_.graph(parse(text)) & lost.with_free(game_.width(), 1));
      const std::optional<Integer> least = values.lowest(game_.width());
      const std::optional<Integer> most = values.highest(game_.width());
      if (least) ranks.push_back(sum_text(sum - Affine{{}, std::min<Integer>(*least, 0)}, names_));
      if (most) ranks.push_back(sum_text(Affine{{}, *most} - sum, names_));
      const auto end = game_.over_lost.smallest_point();
      if (!end) continue;
      Affine past_end = sum;
      for (std::size_t i = 0; i < sum.coefficients.size(); ++i) {
        past_end.constant -= sum.coefficients[i] * (*end)[i];
      }
      ranks.push_back(fmt::format("abs({})", sum_text(past_end, names_)));
    }
    // Where the game ends need not be where these are least, as on a ring.
    if (game_.over_lost.is_empty()) return ranks;
    const std::string over =
        present::joined(condition_text(game_.over_lost, game_.domain, names_), " or ");
    for (std::size_t i = 0, count = ranks.size(); i < count; ++i) {
      ranks.push_back(fmt::format("({} ? 0 : {} + 1)", over, ranks[i]));
    }
    return ranks;
  }

  std::optional<LinearSolution> grundy_from_table() {
    std::optional<LinearSolution> guess;
    try {
      guess = guess_linear(table(), task_.value, names_, task_.effort, budget_);
    } catch (const OutOfSteps&) {
      // Moves too many to list are most often "take any amount up to a large limit".
      guess = {.grundy = names_[game_.parameters]};
    }
    if (!guess) return std::nullopt;
    const IntegerSet values = game_.graph(parse(guess->grundy));
    const std::optional<check::State> fault = check::grundy_faults(game_, values).smallest_point();
    if (!fault) return guess;
    // Values that rise through the whole table may start again at the first fault.
    const Integer modulus = values.after(*fault).lowest(0).value();
    if (modulus < 1) return std::nullopt;
    const bool is_name = guess->grundy.find(' ') == std::string::npos;
    guess->grundy =
        (is_name ? guess->grundy : "(" + guess->grundy + ")") + " % " + modulus.to_string();
    if (!check::grundy_faults(game_, game_.graph(parse(guess->grundy))).is_empty())
      return std::nullopt;
    return guess;
  }

  [[nodiscard]] std::string text_of(const rules::Expr& expr) const {
    return rules::to_text(expr, subject_.rules());
  }

  [[nodiscard]] LinearSolution written(const Claim& claim) const {
    if (claim.grundy) return {.grundy = text_of(claim.grundy)};
    LinearSolution claimed{.cases = {{{text_of(claim.lose)}, Outcome::lose}}};
    if (claim.draw) claimed.cases.push_back({{text_of(claim.draw)}, Outcome::draw});
    return claimed;
  }

  /// Whether every move lowers the sum of the absolute values. Then a smallest fault is a smallest
  /// counterexample, because the claim is true of all that lies below it.
  [[nodiscard]] bool moves_shrink() {
    const std::size_t own = game_.width();
    const IntegerSet sizes = game_.graph(parse(size_text()));
    return !subject_.rules().has_player &&
           (game_.before(sizes).with_free(own, 1) & sizes.with_free(own + 1, 1))
               .where({.non_negative = {term(own + 1) - term(own)}})
               .is_empty();
  }

  Finding judge(const Claim& claim) {
    const Watch watch(game_.context(), budget_, allowance_.steps * 8);
    const LinearSolution claimed = written(claim);
    IntegerSet values;
    Outcomes outcomes;
    if (claim.grundy) {
      values = game_.graph(claim.grundy);
    } else {
      outcomes = {game_.where(claim.lose),
                  claim.draw ? game_.where(claim.draw) : game_.domain.none()};
    }
    const IntegerSet faults = claim.grundy
                                  ? check::grundy_faults(game_, values)
                                  : check::outcome_faults(game_, outcomes.lost, outcomes.drawn);
    if (faults.is_empty()) {
      if (const auto solution = with_evidence(claimed, outcomes.lost)) return finding(solution);
    } else if (moves_shrink()) {
      return {.counterexample = faults.smallest_point()};
    }

    // Otherwise, compare it with the solution.
    const std::optional<LinearSolution> truth = solve();
    if (!truth) return {};
    Finding found = finding(truth);
    certify(*truth, task_.subject, budget_);
    IntegerSet wrong;
    if (claim.grundy) {
      wrong = (values - game_.graph(parse(truth->grundy))).without(game_.width(), 1);
    } else {
      const Outcomes real = outcomes_of(*truth);
      wrong = (real.lost - outcomes.lost) | (outcomes.lost - real.lost) |
              (real.drawn - outcomes.drawn) | (outcomes.drawn - real.drawn);
    }
    if (wrong.is_empty()) return found;
    return {.counterexample = wrong.smallest_point()};
  }

  const Task& task_;
  Study& subject_;
  const check::LinearGame& game_;
  Names names_;
  Allowance allowance_;
  Budget& budget_;
  bool always_ends_ = false;
  bool has_guessed_ = false;
  std::optional<LinearSolution> guess_;
};

}  // namespace

Finding find_linear_proof(const Task& task, Budget& budget) {
  return LinearFinder(task, budget).run();
}

Finding find_symbolic_remainder(const Task& task, Budget& budget) {
  return LinearFinder(task, budget).run_with_symbolic_remainder();
}

}  // namespace whowins::discover
