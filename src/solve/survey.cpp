// Tallies a game's results by blocks, which a plot shows as dots, without sampling. It takes the
// cheapest way that the engine allows: from its list of losses, from a count for each dot, or else
// cell by cell. Tested in tests/plot/plot_test.cpp.
#include <algorithm>
#include <mutex>

#include "core/error.hpp"
#include "solve/counting.hpp"
#include "solve/table.hpp"

namespace whowins::solve {
namespace {

using Kind = Blocks::Kind;

/// Beyond this, a step for each cell would take many minutes.
constexpr std::int64_t most_cells_to_tally = 10'000'000'000;
/// Up to this, it is too quick to be worth avoiding.
constexpr std::int64_t few_cells = 100'000;
/// About how many cells can be judged in the time that counting those of one dot takes.
constexpr std::int64_t cells_for_a_count = 300;
constexpr std::int64_t steps_to_tally = 10;
constexpr double bytes_for_a_point = 96;
/// Four kinds at most, or else three, a value and a sum.
constexpr double bytes_for_a_dot = 48;
constexpr double bytes_for_a_value = 40;

/// Along one axis, dot i stands for the `step` numbers from `first + i * step`.
struct Scale {
  Integer first;
  Integer last;
  Integer step;
  bool is_small = std::max({abs(first), abs(last), step}).bit_length() < 60;
  double reciprocal = 1 / step.to_double();

  [[nodiscard]] Integer dots() const { return (last - first) / step + 1; }
  /// With no division, which would cost more than finding a loss does.
  [[nodiscard]] int dot_of(const Integer& number) const {
    if (!is_small) return static_cast<int>(((number - first) / step).word());
    const std::int64_t offset = number.word() - first.word();
    const auto guess = static_cast<int>(static_cast<double>(offset) * reciprocal);
    const std::int64_t rest = offset - guess * step.word();
    return guess + (rest < 0 ? -1 : rest >= step.word() ? 1 : 0);
  }
};

/// Some of the dots, from one corner.
struct Survey : Blocks {
  std::array<int, 2> corner{};

  [[nodiscard]] std::size_t dots() const { return static_cast<std::size_t>(columns) * rows; }
  [[nodiscard]] std::size_t index(int column, int row) const {
    return static_cast<std::size_t>(row - corner[1]) * columns + (column - corner[0]);
  }
  void add(Kind kind, std::size_t dot, double count) {
    if (count == 0) return;
    std::vector<double>& counts = cells[static_cast<std::size_t>(kind)];
    if (counts.empty()) counts.resize(dots());
    counts[dot] += count;
  }
};

class Surveyor {
 public:
  Surveyor(const Ranges& ranges, Value value, std::array<Scale, 2> scales, Budget& budget)
      : ranges_(ranges),
        value_(value),
        scales_(std::move(scales)),
        is_graph_(ranges.axes.size() == 1 && value != Value::outcome),
        memory_(budget, "the plot") {
    constexpr int most_dots = 1 << 30;
    if (scales_[0].dots() * scales_[1].dots() > most_dots) {
      throw over_limit("a survey has at most {} blocks; make them larger", most_dots);
    }
    whole_.columns = static_cast<int>(scales_[0].dots().word());
    whole_.rows = static_cast<int>(scales_[1].dots().word());
    if (ranges.parameter_set_count() > 1) allocate_whole();
  }

  Blocks run(Solver& solver, Budget& budget) {
    std::mutex merging;
    std::size_t first_short_sheet = -1;
    for_each_sheet(solver, ranges_, budget, [&](const Sheet& sheet, Budget& own) {
      const search::Solved& solved = sheet.session.solve(
          {.window = sheet.window, .needs = needs_for(value_, sheet.rules)}, own);
      search::Solution& solution = *solved.solution;
      Budget unhurried = solution.shortfall().empty() ? own : own.without_deadline();
      Survey part{{}, dot_of(sheet, sheet.window.lowest)};
      const std::array<int, 2> last = dot_of(sheet, sheet.window.highest);
      part.columns = last[0] - part.corner[0] + 1;
      part.rows = last[1] - part.corner[1] + 1;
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
        whole_.shortfall = solution.shortfall();
      }
    });
    return std::move(whole_);
  }

 private:
  [[nodiscard]] bool has_sums() const { return value_ == Value::grundy || value_ == Value::score; }

  void allocate(Survey& survey, Reservation& memory) const {
    const double each = bytes_for_a_dot + (value_ == Value::outcome ? 0 : bytes_for_a_value);
    memory.resize(static_cast<double>(survey.dots()) * each);
    if (value_ != Value::outcome) survey.extremes.resize(survey.dots());
    if (has_sums()) survey.sums.resize(survey.dots());
    if (is_graph_) survey.values.resize(survey.columns);
  }

  void allocate_whole() {
    allocate(whole_, memory_);
    has_whole_ = true;
  }

  [[nodiscard]] const Integer& along(std::size_t i, const Sheet& sheet,
                                     const Position& cell) const {
    const Axis& axis = ranges_.axes[i];
    return axis.coordinate ? cell[*axis.coordinate] : sheet.arguments.at(axis.name)[0];
  }

  [[nodiscard]] std::array<int, 2> dot_of(const Sheet& sheet, const Position& cell) const {
    return {scales_[0].dot_of(along(0, sheet, cell)),
            ranges_.axes.size() == 2 ? scales_[1].dot_of(along(1, sheet, cell)) : 0};
  }

  /// Fills in a large sheet from its losses alone, if the engine can list them.
  bool add_losses(const Sheet& sheet, search::Solution& solution, Survey& part) const {
    const search::Window& window = sheet.window;
    const std::optional<std::size_t> across = ranges_.axes[0].coordinate;
    const std::optional<std::size_t> up =
        ranges_.axes.size() == 2 ? ranges_.axes[1].coordinate : std::nullopt;
    std::vector<std::int64_t> losses(part.dots());
    const auto add = [&](const Position& cell) {
      ++losses[part.index(across ? scales_[0].dot_of(cell[*across]) : part.corner[0],
                          up ? scales_[1].dot_of(cell[*up]) : part.corner[1])];
    };
    const bool has_no_draw = solution.count(window, Outcome::draw) == Integer(0);
    if (!has_no_draw && window.volume() <= most_cells_to_tally / 100) return false;
    if (!solution.for_each_lost(window, add)) return false;

    const auto cells_along = [&](std::size_t i, int dot) -> Integer {
      if (i == ranges_.axes.size()) return 1;
      const Integer start = scales_[i].first + scales_[i].step * dot;
      return std::min(start + scales_[i].step - 1, along(i, sheet, window.highest)) -
             std::max(start, along(i, sheet, window.lowest)) + 1;
    };
    std::vector<Integer> widths(part.columns);
    for (int i = 0; i < part.columns; ++i) widths[i] = cells_along(0, part.corner[0] + i);
    for (int row = part.corner[1]; row < part.corner[1] + part.rows; ++row) {
      const Integer height = cells_along(1, row);
      for (int column = part.corner[0]; column < part.corner[0] + part.columns; ++column) {
        const std::size_t i = part.index(column, row);
        const Integer others = widths[column - part.corner[0]] * height - losses[i];
        part.add(Kind::lose, i, static_cast<double>(losses[i]));
        part.add(has_no_draw ? Kind::win : Kind::not_lost, i, weight_of(others));
      }
    }
    return true;
  }

  /// Fills in a sheet with very many cells for each dot, if a formula can count them.
  bool add_counts(const Sheet& sheet, search::Solution& solution, Survey& part,
                  Budget& budget) const {
    const int dots = part.columns * part.rows;
    if (sheet.window.volume() < Integer(cells_for_a_count) * dots) return false;
    for (int done = 0; done < dots; ++done) {
      budget.set_progress(done, dots);
      budget.check();
      const std::array dot{part.corner[0] + done % part.columns,
                           part.corner[1] + done / part.columns};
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
        part.cells = {};
        return false;
      }
      part.add(Kind::lose, done, weight_of(*lost));
      part.add(Kind::draw, done, weight_of(*drawn));
      part.add(Kind::win, done, weight_of(cells.volume() - *lost - *drawn));
    }
    return true;
  }

  /// Sums of these must stay finite.
  static double weight_of(const Integer& cells) {
    return std::clamp(cells.to_double(), -1e290, 1e290);
  }

  void add_cells(const Sheet& sheet, search::Solution& solution, Survey& part,
                 Budget& budget) const {
    const Integer volume = sheet.window.volume();
    if (volume > most_cells_to_tally) {
      throw over_limit("this plot needs a step for each of its {} cells; narrow the ranges",
                       shortened(volume));
    }
    rules::Rules rules = sheet.rules;
    const rules::Expr ties = Filter(ranges_, {}, rules, budget).ties;
    rules::Evaluator evaluator(rules, budget);
    std::uint64_t done = 0;
    Reservation memory(budget, "the plot");
    double points = 0;
    mpz_class value;
    sheet.window.for_each([&](const Position& cell) {
      budget.set_progress(done++, static_cast<std::uint64_t>(volume.word()));
      budget.tick(steps_to_tally);
      if (!sheet.is_whole && !evaluator.in_range(cell)) return Next::proceed;
      if (ties && evaluator.value(ties, cell) == 0) return Next::proceed;
      const auto [column, row] = dot_of(sheet, cell);
      const std::size_t i = part.index(column, row);
      const Verdict verdict = solution.verdict(cell);
      const Measure measure = measure_in(verdict, value_);
      const Kind kind = value_ == Value::outcome ? kind_of(verdict.outcome) : kind_of(measure);
      if (kind == Kind::value) {
        measure.value.copy_to(value);
        keep_extreme(part, i, value);
      }
      if (kind == Kind::value && has_sums()) part.sums[i] += weight_of(measure.value);
      if (kind == Kind::value && is_graph_ && part.values[i].insert(value).second) {
        memory.resize(++points * bytes_for_a_point);
      }
      part.add(kind, i, 1);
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
  void keep_extreme(Survey& survey, std::size_t dot, const mpz_class& value) const {
    mpz_class& kept = survey.extremes[dot];
    const bool goes_further = value_ == Value::turns ? value > kept : value < kept;
    if (survey.count(Kind::value, dot) == 0 || goes_further) kept = value;
  }

  void merge(Survey& part) {
    if (!has_whole_ && part.dots() == whole_.dots()) return std::swap(whole_, part);
    if (!has_whole_) allocate_whole();
    for (int row = part.corner[1]; row < part.corner[1] + part.rows; ++row) {
      for (int column = part.corner[0]; column < part.corner[0] + part.columns; ++column) {
        const std::size_t from = part.index(column, row);
        const std::size_t to = whole_.index(column, row);
        if (part.count(Kind::value, from) > 0) keep_extreme(whole_, to, part.extremes[from]);
        if (has_sums()) whole_.sums[to] += part.sums[from];
        for (std::size_t i = 0; i < part.cells.size(); ++i)
          whole_.add(Kind(i), to, part.count(Kind(i), from));
        if (is_graph_) whole_.values[column].merge(part.values[from]);
      }
    }
  }

  const Ranges& ranges_;
  Value value_;
  std::array<Scale, 2> scales_;
  bool is_graph_;
  Reservation memory_;
  Survey whole_;
  bool has_whole_ = false;
};

}  // namespace

Blocks take_survey(Solver& solver, const Ranges& ranges, Value value,
                   const std::array<Integer, 2>& sides, Budget& budget) {
  const std::vector<Axis>& axes = ranges.axes;
  if (axes.empty() || axes.size() > 2) {
    throw bad_input("a survey needs one or two ranges, and there are {}", axes.size());
  }
  if (std::min(sides[0], sides[1]) < 1) throw bad_input("a block's sides must be at least 1");
  const Scale across{axes[0].first, axes[0].last, sides[0]};
  const Scale up = axes.size() == 2 ? Scale{axes[1].first, axes[1].last, sides[1]} : Scale{0, 0, 1};
  return Surveyor(ranges, value, {across, up}, budget).run(solver, budget);
}

}  // namespace whowins::solve
