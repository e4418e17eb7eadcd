// Searches ever more rows, until their end repeats and the rules are seen to repeat with it. One
// pass of the Z algorithm, from the last row backward, measures every period at once. Tested in
// tests/proof/period_test.cpp.

#include "discover/period_finder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "check/period_conditions.hpp"
#include "check/split_table.hpp"
#include "discover/hunt.hpp"
#include "discover/rare_mask.hpp"
#include "discover/verify.hpp"
#include "discover/witnesses.hpp"
#include "proof/set_queries.hpp"
#include "search/engines.hpp"

namespace whowins::discover {
namespace {

using check::PeriodicTable;
using check::Strip;

/// Sets the start and period that explain the most of `labels`. False if no row repeats.
template <typename Label>
bool fit_period(const std::vector<Label>& labels, PeriodicTable& table) {
  const std::int64_t phases = table.strip.phases();
  const std::int64_t rows = std::ssize(labels) / phases;
  const auto from_end = [&](std::int64_t row) { return labels.end() - (row + 1) * phases; };
  const auto are_alike = [&](std::int64_t one, std::int64_t other) {
    return *from_end(one) == *from_end(other) &&
           std::equal(from_end(one) + 1, from_end(one) + phases, from_end(other) + 1);
  };
  std::vector<std::int32_t> matched(rows);  // By period: how many rows repeat an earlier one.
  std::int64_t best = 0;
  for (std::int64_t period = 1, left = 0, right = 0; period + matched[best] < rows; ++period) {
    std::int64_t length = 0;
    if (period < right) length = std::min<std::int64_t>(right - period, matched[period - left]);
    while (period + length < rows && are_alike(length, period + length)) ++length;
    matched[period] = static_cast<std::int32_t>(length);
    if (period + length > right) left = period, right = period + length;
    if (length > matched[best]) best = period;
  }
  if (best == 0) return false;
  table.period = best;
  table.start = rows - best - matched[best];
  return true;
}

/// The same for the table's own labels, of which they may take up at most 1 / `repeats`.
bool fit_period(PeriodicTable& table, std::int64_t repeats) {
  return fit_period(table.labels, table) &&
         table.rows() * repeats * table.strip.phases() <= std::ssize(table.labels);
}

/// Which games a finder takes, and when.
enum class Turn : std::uint8_t { first, with_phases, long_run };

class PeriodFinder {
 public:
  PeriodFinder(const Task& task, Budget& budget)
      : task_(task), subject_(*task.subject), game_(subject_.linear(budget)), budget_(budget) {}

  Finding run(Turn turn) {
    const rules::Rules& rules = subject_.rules();
    if (rules.has_splits() && (rules.why_no_sums() || rules.why_no_grundy())) return {};
    const std::optional<Strip> strip = choose_strip();
    if (!strip) return {};
    // A linear claim about a game with no split is better proved in its own words.
    const bool comes_first =
        rules.has_splits() || (!task_.claim && strip->phases() <= (rules.has_player ? 2 : 1));
    if (turn == Turn::with_phases ? comes_first || task_.effort == 0 : !comes_first) return {};
    // The first effort leaves the table to the engines, which share no code with the checker.
    const bool grows = task_.effort > 0 && check::SplitTable::fits(game_, *strip);
    if ((turn == Turn::long_run) != (grows && task_.effort == most_effort)) return {};
    if (!subject_.always_ends(budget_)) return {};

    std::optional<PeriodicTable> table = grows ? grow(*strip) : find(*strip);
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
    if (end) all_rows_ = std::min(all_rows_, (best->row_of(*end) + 1).word());
    return best;
  }

  std::optional<PeriodicTable> find(const Strip& strip) {
    struct Reach {
      std::int64_t cells;
      std::int64_t steps;
    };
    constexpr std::array<Reach, most_effort + 1> reaches{
        {{1 << 12, 2'000'000}, {1 << 17, 40'000'000}, {1 << 22, 1'000'000'000}}};
    const Reach& reach = reaches.at(task_.effort);
    Budget allowed = budget_.with_steps(reach.steps);
    const std::int64_t most_rows =
        std::min(all_rows_, std::max(first_rows, reach.cells / strip.phases()));
    for (std::int64_t rows = std::min(first_rows, most_rows);;) {
      std::optional<PeriodicTable> table = solve_rows(strip, rows, allowed);
      if (!table) return std::nullopt;
      tell_reach(strip, rows);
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

  /// Adds rows to one table, and looks for a period each time that it is larger by a part.
  std::optional<PeriodicTable> grow(const Strip& strip) {
    constexpr std::int64_t steps_for_a_row = 4;
    constexpr double bytes_for_a_row = 8;
    Budget allowed =
        task_.effort < most_effort ? budget_.with_steps(Budget::steps_in_a_second) : budget_;
    const check::SetContext::Watch watch(game_.context(), budget_);
    check::SplitTable grown(game_, subject_.rules(), allowed);
    const std::vector<check::SplitTable::Value>& values = grown.values();
    PeriodicTable table{check::Value::grundy, strip};
    for (std::int64_t rows = std::min(first_rows, all_rows_);;) {
      while (std::ssize(values) < rows) {
        if (!grown.grow()) return std::nullopt;
      }
      tell_reach(strip, rows);
      allowed.tick(steps_for_a_row * rows);
      const Reservation memory(allowed, "the search for a period", bytes_for_a_row * double(rows));
      std::int64_t next = rows + rows * 3 / 4;
      // A proof takes about twice the start and period, so a shorter match can wait for next time.
      if (fit_period(values, table) && 8 * table.rows() <= 7 * rows) {
        const bool has_repeated = 2 * table.rows() <= rows;
        const std::optional<Integer> needed = rows_for_a_proof(table);
        if (needed && *needed <= rows) {
          table.checked_rows = needed->word();
          table.labels.assign(values.begin(), values.begin() + table.rows());
          return table;
        }
        const bool is_in_reach = needed && *needed <= all_rows_;
        if (has_repeated && !is_in_reach) return std::nullopt;
        if (is_in_reach) next = std::clamp(needed->word(), rows + rows / 64, 2 * rows);
      }
      // Values that keep pace with the heap, as in Nim, have no period, and cost the most.
      const bool keeps_rising = rows > 16 * first_rows && std::ranges::max(values) > rows / 4;
      if (rows == all_rows_ || keeps_rising) return std::nullopt;
      table.rare_mask = choose_rare_mask(values);
      grown.set_mask(table.rare_mask);
      rows = std::min(next, all_rows_);
    }
  }

  void tell_reach(const Strip& strip, std::int64_t rows) const {
    const Integer first = strip.heap_at(0);
    const Integer last = strip.heap_at(rows - 1);
    task_.has_reached(fmt::format("{} in {}..{}", subject_.names()[strip.heap],
                                  std::min(first, last).to_string(),
                                  std::max(first, last).to_string()));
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

  static constexpr std::int64_t first_rows = 256;

  const Task& task_;
  Study& subject_;
  const check::LinearGame& game_;
  Budget& budget_;
  std::int64_t all_rows_ = PeriodicTable::most_cells;
  check::MovesByParts moves_;
};

}  // namespace

Finding find_period(const Task& task, Budget& budget) {
  return task.subject->is_symbolic() ? Finding{} : PeriodFinder(task, budget).run(Turn::first);
}

Finding find_period_with_phases(const Task& task, Budget& budget) {
  return task.subject->is_symbolic() ? Finding{}
                                     : PeriodFinder(task, budget).run(Turn::with_phases);
}

Finding find_long_period(const Task& task, Budget& budget) {
  const bool is_due = task.effort == most_effort && !task.subject->is_symbolic();
  return is_due ? PeriodFinder(task, budget).run(Turn::long_run) : Finding{};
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
