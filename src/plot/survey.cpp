// Tallies a game's results by dots without sampling, in the cheapest way that the engine allows:
// from its list of losses, from a count for each dot, or else cell by cell.
// Tested in tests/plot/plot_test.cpp.
#include "plot/survey.hpp"

#include <algorithm>
#include <mutex>

#include "core/error.hpp"
#include "rules/print.hpp"

namespace whowins::plot {
namespace {

using solve::Axis;
using solve::Value;

/// Beyond this, a step for each cell would take many minutes.
constexpr std::int64_t most_cells_to_visit = 10'000'000'000;
/// Up to this, it is too quick to be worth avoiding.
constexpr std::int64_t few_cells = 100'000;
/// About how many cells can be judged in the time that counting those of one dot takes.
constexpr std::int64_t cells_for_a_count = 300;
constexpr std::int64_t steps_for_a_cell = 10;
constexpr double bytes_for_a_point = 64;

class Surveyor {
 public:
  Surveyor(const solve::Ranges& ranges, Value value, std::array<Scale, 2> scales, Budget& budget)
      : ranges_(ranges),
        value_(value),
        scales_(std::move(scales)),
        is_graph_(ranges.axes.size() == 1 && value != Value::outcome),
        memory_(budget, "the plot") {
    whole_.size = {scales_[0].dots(), scales_[1].dots()};
    if (ranges.parameter_set_count() > 1) allocate(whole_, memory_);
  }

  Survey run(solve::Solver& solver, std::string& shortfall, Budget& budget) {
    std::mutex merging;
    std::size_t first_short_sheet = -1;
    solve::for_each_sheet(solver, ranges_, budget, [&](const solve::Sheet& sheet, Budget& own) {
      const search::Solved solved = solver.solve(
          sheet.rules, {.window = sheet.window, .needs = solve::needs_for(value_, sheet.rules)},
          own);
      search::Solution& solution = *solved.solution;
      Budget unhurried = solution.shortfall().empty() ? own : own.without_deadline();
      Survey part{.corner = dot_of(sheet, sheet.window.lowest)};
      const std::array<int, 2> last = dot_of(sheet, sheet.window.highest);
      part.size = {last[0] - part.corner[0] + 1, last[1] - part.corner[1] + 1};
      Reservation memory(own, "the plot");
      allocate(part, memory);
      const bool may_skip_cells = value_ == Value::outcome && sheet.is_whole &&
                                  sheet.window.volume() > few_cells && solution.shortfall().empty();
      if (!may_skip_cells ||
          !(add_losses(sheet, solution, part) || add_counts(sheet, solution, part, own))) {
        add_cells(sheet, solution, part, unhurried);
      }

      const std::lock_guard lock(merging);
      merge(part);
      if (!solution.shortfall().empty() && sheet.index < first_short_sheet) {
        first_short_sheet = sheet.index;
        shortfall = solution.shortfall();
      }
    });
    return std::move(whole_);
  }

 private:
  void allocate(Survey& survey, Reservation& memory) const {
    const std::size_t dots = static_cast<std::size_t>(survey.size[0]) * survey.size[1];
    memory.resize(static_cast<double>(dots * sizeof(Tally)));
    survey.tallies.resize(dots);
    if (is_graph_) survey.points.resize(survey.size[0]);
  }

  [[nodiscard]] const Integer& along(std::size_t i, const solve::Sheet& sheet,
                                     const Position& cell) const {
    const Axis& axis = ranges_.axes[i];
    return axis.coordinate ? cell[*axis.coordinate] : sheet.arguments.at(axis.name)[0];
  }

  [[nodiscard]] std::array<int, 2> dot_of(const solve::Sheet& sheet, const Position& cell) const {
    std::array<int, 2> dot{};
    for (std::size_t i = 0; i < ranges_.axes.size(); ++i) {
      dot[i] = scales_[i].dot_of(along(i, sheet, cell));
    }
    return dot;
  }

  /// Fills in a large sheet from its losses alone, if the engine can list them.
  bool add_losses(const solve::Sheet& sheet, search::Solution& solution, Survey& part) const {
    const search::Window& window = sheet.window;
    std::vector<std::int64_t> losses(part.tallies.size());
    const auto add = [&](const Position& cell) {
      const auto [column, row] = dot_of(sheet, cell);
      ++losses[part.index(column, row)];
    };
    const bool has_no_draw = solution.count(window, Outcome::draw) == Integer(0);
    if (!has_no_draw && window.volume() <= most_cells_to_visit / 100) return false;
    if (!solution.for_each_lost(window, add)) return false;

    const auto cells_along = [&](std::size_t i, int dot) -> Integer {
      if (i == ranges_.axes.size()) return 1;
      const Integer start = scales_[i].first + scales_[i].step * dot;
      return std::min(start + scales_[i].step - 1, along(i, sheet, window.highest)) -
             std::max(start, along(i, sheet, window.lowest)) + 1;
    };
    std::vector<Integer> widths(part.size[0]);
    for (int i = 0; i < part.size[0]; ++i) widths[i] = cells_along(0, part.corner[0] + i);
    for (int row = part.corner[1]; row < part.corner[1] + part.size[1]; ++row) {
      const Integer height = cells_along(1, row);
      for (int column = part.corner[0]; column < part.corner[0] + part.size[0]; ++column) {
        const std::size_t i = part.index(column, row);
        const Integer others = widths[column - part.corner[0]] * height - losses[i];
        part.tallies[i][Kind::lose] = static_cast<double>(losses[i]);
        part.tallies[i][has_no_draw ? Kind::win : Kind::not_lost] = others.to_double();
      }
    }
    return true;
  }

  /// Fills in a sheet with very many cells for each dot, if a formula can count them.
  bool add_counts(const solve::Sheet& sheet, search::Solution& solution, Survey& part,
                  Budget& budget) const {
    if (sheet.window.volume() < Integer(cells_for_a_count) * std::ssize(part.tallies)) return false;
    for (int done = 0; done < std::ssize(part.tallies); ++done) {
      budget.set_progress(done, part.tallies.size());
      budget.check();
      const std::array dot{part.corner[0] + done % part.size[0],
                           part.corner[1] + done / part.size[0]};
      search::Window cells = sheet.window;
      for (std::size_t i = 0; i < ranges_.axes.size(); ++i) {
        const std::optional<std::size_t> k = ranges_.axes[i].coordinate;
        if (!k) continue;
        const Integer start = scales_[i].first + scales_[i].step * dot[i];
        cells.lowest[*k] = std::max(cells.lowest[*k], start);
        cells.highest[*k] = std::min(cells.highest[*k], start + scales_[i].step - 1);
      }
      const std::optional<Integer> lost = solution.count(cells, Outcome::lose);
      const std::optional<Integer> drawn =
          lost ? solution.count(cells, Outcome::draw) : std::nullopt;
      if (!drawn) {
        std::fill_n(part.tallies.begin(), done, Tally());
        return false;
      }
      Tally& tally = part.tallies[done];
      tally[Kind::lose] = weight_of(*lost);
      tally[Kind::draw] = weight_of(*drawn);
      tally[Kind::win] = weight_of(cells.volume() - *lost - *drawn);
    }
    return true;
  }

  /// Sums of these must stay finite.
  static double weight_of(const Integer& cells) { return std::min(cells.to_double(), 1e290); }

  void add_cells(const solve::Sheet& sheet, search::Solution& solution, Survey& part,
                 Budget& budget) const {
    const Integer volume = sheet.window.volume();
    if (volume > most_cells_to_visit) {
      throw over_limit("this plot needs a step for each of its {} cells; narrow the ranges",
                       rules::shortened(volume));
    }
    rules::Evaluator evaluator(sheet.rules, budget);
    std::uint64_t done = 0;
    Reservation memory(budget, "the plot");
    double points = 0;
    sheet.window.for_each([&](const Position& cell) {
      budget.set_progress(done++, static_cast<std::uint64_t>(volume.word()));
      budget.tick(steps_for_a_cell);
      if (!sheet.is_whole && !evaluator.in_range(cell)) return Next::proceed;
      const auto [column, row] = dot_of(sheet, cell);
      const std::size_t i = part.index(column, row);
      const Verdict verdict = solution.verdict(cell);
      const Measure& measure = value_ == Value::turns ? verdict.turns : verdict.grundy;
      const Kind kind = value_ == Value::outcome ? kind_of(verdict.outcome) : kind_of(measure);
      if (kind == Kind::value) keep_extreme(part.tallies[i], measure.value);
      if (kind == Kind::value && is_graph_ && part.points[i].insert(measure.value).second) {
        memory.resize(++points * bytes_for_a_point);
      }
      ++part.tallies[i][kind];
      return Next::proceed;
    });
  }

  static Kind kind_of(Outcome outcome) {
    if (outcome == Outcome::win) return Kind::win;
    if (outcome == Outcome::lose) return Kind::lose;
    return outcome == Outcome::draw ? Kind::draw : Kind::unknown;
  }

  static Kind kind_of(const Measure& measure) {
    return measure.is_known() ? Kind::value : measure.is_unknown() ? Kind::unknown : Kind::none;
  }

  /// The longest game, or the least Grundy value, so that the losses still show.
  void keep_extreme(Tally& tally, const Integer& value) const {
    const bool goes_further = value_ == Value::turns ? value > tally.value : value < tally.value;
    if (tally[Kind::value] == 0 || goes_further) tally.value = value;
  }

  void merge(Survey& part) {
    if (whole_.tallies.empty() && part.size == whole_.size) return std::swap(whole_, part);
    if (whole_.tallies.empty()) allocate(whole_, memory_);
    for (int row = part.corner[1]; row < part.corner[1] + part.size[1]; ++row) {
      for (int column = part.corner[0]; column < part.corner[0] + part.size[0]; ++column) {
        Tally& from = part.tallies[part.index(column, row)];
        Tally& to = whole_.tallies[whole_.index(column, row)];
        if (from[Kind::value] > 0) keep_extreme(to, from.value);
        for (std::size_t i = 0; i < to.cells.size(); ++i) to.cells[i] += from.cells[i];
        if (is_graph_) whole_.points[column].merge(part.points[part.index(column, row)]);
      }
    }
  }

  const solve::Ranges& ranges_;
  Value value_;
  std::array<Scale, 2> scales_;
  bool is_graph_;
  Reservation memory_;
  Survey whole_;
};

}  // namespace

Survey take_survey(solve::Solver& solver, const solve::Ranges& ranges, Value value,
                   std::array<Scale, 2> scales, std::string& shortfall, Budget& budget) {
  return Surveyor(ranges, value, std::move(scales), budget).run(solver, shortfall, budget);
}

}  // namespace whowins::plot
