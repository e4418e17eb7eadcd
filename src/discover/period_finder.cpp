// Searches ever more rows, until their end repeats and the rules are seen to repeat with it. One
// pass of the Z algorithm, from the last row backward, measures every period at once. Tested in
// tests/proof/period_test.cpp.

#include "discover/period_finder.hpp"

#include <algorithm>
#include <array>

#include "check/period_conditions.hpp"
#include "discover/hunt.hpp"
#include "discover/verify.hpp"
#include "discover/witnesses.hpp"
#include "proof/set_queries.hpp"
#include "search/engines.hpp"

namespace whowins::discover {
namespace {

using check::PeriodicTable;
using check::Strip;

/// Sets the start and period that explain the most of `table.labels`, and says if they take up at
/// most 1 / `repeats` of them.
bool fit_period(PeriodicTable& table, std::int64_t repeats) {
  const std::int64_t phases = table.strip.phases();
  const std::int64_t rows = std::ssize(table.labels) / phases;
  const auto from_end = [&](std::int64_t row) { return table.labels.end() - (row + 1) * phases; };
  std::vector<std::int64_t> matched(rows);  // By period: how many rows repeat an earlier one.
  std::int64_t best = 0;
  for (std::int64_t period = 1, left = 0, right = 0; period < rows; ++period) {
    std::int64_t& length = matched[period];
    if (period < right) length = std::min(right - period, matched[period - left]);
    while (period + length < rows &&
           std::equal(from_end(length), from_end(length) + phases, from_end(period + length))) {
      ++length;
    }
    if (period + length > right) left = period, right = period + length;
    if (length > matched[best]) best = period;
  }
  if (best == 0) return false;
  table.period = best;
  table.start = rows - best - matched[best];
  return table.rows() * repeats <= rows;
}

class PeriodFinder {
 public:
  PeriodFinder(const Task& task, Budget& budget)
      : task_(task), subject_(*task.subject), game_(subject_.linear(budget)), budget_(budget) {}

  Finding run(bool with_phases) {
    const rules::Rules& rules = subject_.rules();
    if (rules.has_splits() && (rules.why_no_sums() || rules.why_no_grundy())) return {};
    const std::optional<Strip> strip = choose_strip();
    if (!strip) return {};
    // A linear claim about a game with no split is better proved in its own words.
    const bool comes_first =
        rules.has_splits() || (!task_.claim && strip->phases() <= (rules.has_player ? 2 : 1));
    if (with_phases ? comes_first || task_.effort == 0 : !comes_first) return {};
    if (!subject_.always_ends(budget_)) return {};

    std::optional<PeriodicTable> table = find(*strip);
    if (!table) return {};
    if (task_.claim) {
      const check::SetContext::Watch watch(game_.context(), budget_);
      const check::IntegerSet suspects = suspects_of(*task_.claim, *table);
      if (!suspects.is_empty()) {
        certify(*table, task_.subject, budget_);
        const check::State first = suspects.smallest_point().value();
        const bool rows_grow = strip->direction > 0 && strip->corner[strip->heap] >= 0;
        if (!rows_grow || claim_holds(*table, first)) return {};
        return {.counterexample = first};
      }
    }
    return {std::move(*table)};
  }

 private:
  /// The heap is the longest coordinate, and its rows start at the end toward which play goes.
  std::optional<Strip> choose_strip() {
    const check::SetContext::Watch watch(game_.context(), budget_);
    std::optional<Strip> best;
    for (std::size_t heap = 0; heap < subject_.rules().named_coordinates(); ++heap) {
      const Affine fall = term(heap, 1, -1) - term(game_.width() + heap);
      const bool falls =
          !game_.splits.empty() || !game_.moves.where({.non_negative = {fall}}).is_empty();
      std::optional<Strip> strip = find_strip(game_, heap, falls ? 1 : -1);
      if (strip && (!best || strip->phases() < best->phases())) best = std::move(strip);
    }
    if (!best) return best;
    const std::optional<Integer> end =
        best->direction > 0 ? game_.domain.highest(best->heap) : game_.domain.lowest(best->heap);
    if (end) all_rows_ = (best->row_of(*end) + 1).word();
    return best;
  }

  std::optional<PeriodicTable> find(const Strip& strip) {
    struct Reach {
      std::int64_t cells;
      std::int64_t steps;
    };
    constexpr std::array<Reach, most_effort + 1> reaches{
        {{1 << 12, 2'000'000}, {1 << 17, 40'000'000}, {1 << 22, 1'000'000'000}}};
    constexpr std::int64_t first_rows = 256;
    const Reach& reach = reaches.at(task_.effort);
    Budget allowed = budget_.with_steps(reach.steps);
    const std::int64_t most_rows =
        std::min(all_rows_, std::max(first_rows, reach.cells / strip.phases()));
    for (std::int64_t rows = std::min(first_rows, most_rows);;) {
      std::optional<PeriodicTable> table = solve_rows(strip, rows, allowed);
      if (!table) return std::nullopt;
      const std::optional<Integer> needed =
          fit_period(*table, 2) ? rows_for_a_proof(*table) : std::nullopt;
      if (needed && *needed <= rows) {
        table->checked_rows = needed->word();
        table->labels.resize(table->rows() * strip.phases());
        return table;
      }
      if (rows == most_rows || needed > most_rows) return std::nullopt;
      rows = std::min(most_rows, std::max(2 * rows, needed.value_or(0).word()));
    }
  }

  std::optional<PeriodicTable> solve_rows(const Strip& strip, std::int64_t rows, Budget& budget) {
    const rules::Rules& rules = subject_.rules();
    const bool by_grundy = task_.value == check::Value::grundy || rules.has_splits();
    PeriodicTable table{by_grundy ? check::Value::grundy : check::Value::outcome, strip};
    const std::int64_t cells = rows * strip.phases();
    search::Window window{strip.corner, strip.corner};
    window.include(strip.position_at(cells - 1));
    const search::Solved solved =
        search::solve(rules, {.window = window, .needs{.grundy = by_grundy}}, budget);
    rules::Evaluator evaluator(rules, budget_);
    for (std::int64_t cell = 0; cell < cells; ++cell) {
      const Position position = strip.position_at(cell);
      table.labels.push_back(evaluator.in_range(position)
                                 ? label_of(solved.solution->verdict(position), table.value())
                                 : PeriodicTable::outside);
      if (table.labels.back() == SampleTable::unknown) return std::nullopt;
    }
    return table;
  }

  /// Where the rules themselves count in remainders, this may lengthen the period to suit them.
  std::optional<Integer> rows_for_a_proof(PeriodicTable& table) {
    const check::SetContext::Watch watch(game_.context(), budget_);
    if (moves_.empty()) moves_ = check::moves_by_parts(game_);
    if (auto rows = first_repeating_row(game_, moves_, table)) return rows;
    Integer period = table.period;
    const auto suit = [&](const check::IntegerSet& set) {
      for (const check::Conjunction& piece : proof::explicit_pieces(set)) {
        for (const auto& quotient : piece.quotients) {
          period = period / gcd(period, quotient.divisor) * quotient.divisor;
        }
      }
    };
    for (const auto& [parts, moves] : moves_) suit(moves);
    for (const check::IntegerSet& ending : game_.endings) suit(ending);
    if (period == table.period || period > PeriodicTable::most_cells) return std::nullopt;
    table.period = period.word();
    return first_repeating_row(game_, moves_, table);
  }

  bool claim_holds(const PeriodicTable& table, const Position& position) {
    const PeriodicTable::Label label = table.at(position);
    return claimed_at(subject_, *task_.claim, position, budget_) ==
           (task_.claim->grundy ? std::to_string(label) : to_string(table.outcome_of(label)));
  }

  /// The stored cells where the claim is wrong, and the positions past them where it says something
  /// else than a period before. The first of each chain of such positions is wrong too.
  check::IntegerSet suspects_of(const Claim& claim, const PeriodicTable& table) {
    const Strip& strip = table.strip;
    std::vector<check::IntegerSet> sayings{
        game_.domain, claim.grundy ? game_.graph(claim.grundy) : game_.where(claim.lose)};
    if (claim.draw) sayings.push_back(game_.where(claim.draw));
    check::IntegerSet suspects = game_.domain.none();
    for (const check::IntegerSet& now : sayings) {
      const check::IntegerSet before =
          now.shifted(strip.heap, Affine::number(table.period * strip.direction));
      suspects =
          suspects |
          ((now - before) | (before - now)).without(game_.width(), now.variables() - game_.width());
    }
    suspects = (suspects & game_.domain)
                   .where({.non_negative = {strip.row_form(0) - Affine{{}, table.rows()}}});
    std::vector<bool> has_failed(strip.phases());
    for (std::int64_t cell = 0; cell < std::ssize(table.labels); ++cell) {
      if (table.labels[cell] == PeriodicTable::outside || has_failed[cell % strip.phases()])
        continue;
      const Position position = strip.position_at(cell);
      if (claim_holds(table, position)) continue;
      has_failed[cell % strip.phases()] = true;
      check::Conjunction here;
      for (std::size_t i = 0; i < position.size(); ++i) {
        here.zero.push_back(term(i, -1, position[i]));
      }
      suspects = suspects | game_.domain.where(here);
    }
    return suspects;
  }

  const Task& task_;
  Study& subject_;
  const check::LinearGame& game_;
  Budget& budget_;
  std::int64_t all_rows_ = PeriodicTable::most_cells;
  check::MovesByParts moves_;
};

}  // namespace

Finding find_period(const Task& task, Budget& budget) {
  return task.subject->is_symbolic() ? Finding{} : PeriodFinder(task, budget).run(false);
}

Finding find_period_with_phases(const Task& task, Budget& budget) {
  return task.subject->is_symbolic() ? Finding{} : PeriodFinder(task, budget).run(true);
}

std::optional<PeriodicTable> guess_period(const SampleTable& sample, check::Value value) {
  constexpr std::int64_t convincing_repeats = 8;
  const SampleTable::Axis& axis = sample.axes[0];
  if (sample.axes.size() > 1 || axis.cut_low || std::ranges::min(sample.labels) < 0) {
    return std::nullopt;
  }
  PeriodicTable table{.labelled = value,
                      .strip{.corner = {axis.centre + axis.low}, .sizes = {1}},
                      .labels = sample.labels};
  if (!fit_period(table, convincing_repeats)) return std::nullopt;
  table.labels.resize(table.rows());
  return table;
}

}  // namespace whowins::discover
