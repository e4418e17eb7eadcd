#include "plot/chart.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <mutex>
#include <set>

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

/// The least of 1, 2, 5, 10, 20, ... that is at least `number`.
Integer round_up(const Integer& number) {
  for (Integer power = 1;; power *= 10) {
    for (const int factor : {1, 2, 5}) {
      if (power * factor >= number) return power * factor;
    }
  }
}

Integer divide_up(const Integer& a, const Integer& b) { return (a + b - 1) / b; }

Scale scale_for(const std::string& name, const Integer& first, const Integer& last, int room) {
  return {name, first, last, divide_up(last - first + 1, room)};
}

double ratio(const Integer& part, const Integer& whole) {
  return whole == 0 ? 0 : mpq_class(part.to_mpz(), whole.to_mpz()).get_d();
}

/// What the cells of one dot hold.
struct Tally {
  /// By `Kind`, up to `unknown`.
  std::array<double, static_cast<std::size_t>(Kind::unknown) + 1> cells{};
  Integer value;

  double& operator[](Kind kind) { return cells[static_cast<std::size_t>(kind)]; }
};

/// The results over some dots: columns by rows, from one corner.
struct Survey {
  std::array<int, 2> corner{};
  std::array<int, 2> size{1, 1};
  std::vector<Tally> tallies{};
  /// For a graph of values: those in each column.
  std::vector<std::set<Integer>> points{};

  [[nodiscard]] std::size_t index(int column, int row) const {
    return static_cast<std::size_t>(row - corner[1]) * size[0] + (column - corner[0]);
  }
};

class Surveyor {
 public:
  Surveyor(const solve::Ranges& ranges, Value value, std::array<Scale, 2> scales, Budget& budget)
      : ranges_(ranges),
        value_(value),
        scales_(std::move(scales)),
        is_graph_(ranges.axes.size() == 1 && value != Value::outcome),
        memory_(budget, "the plot") {
    whole_.size = {scales_[0].dots(), scales_[1].dots()};
    if (ranges.parameter_set_count() > 1) memory_.resize(allocate(whole_));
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
      Reservation memory(own, "the plot", allocate(part));
      const bool may_skip_cells = value_ == Value::outcome && sheet.is_whole &&
                                  sheet.window.volume() > few_cells && solution.shortfall().empty();
      if (!may_skip_cells ||
          !(add_losses(sheet, solution, part) || add_counts(sheet, solution, part, own))) {
        add_cells(sheet, solution, part, memory, unhurried);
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
  /// Returns the bytes taken.
  double allocate(Survey& survey) const {
    survey.tallies.resize(static_cast<std::size_t>(survey.size[0]) * survey.size[1]);
    if (is_graph_) survey.points.resize(survey.size[0]);
    return static_cast<double>(survey.tallies.size() * sizeof(Tally));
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
                 Reservation& memory, Budget& budget) const {
    const Integer volume = sheet.window.volume();
    if (volume > most_cells_to_visit) {
      throw over_limit("this plot needs a step for each of its {} cells; narrow the ranges",
                       rules::shortened(volume));
    }
    rules::Evaluator evaluator(sheet.rules, budget);
    std::uint64_t done = 0;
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
    if (whole_.tallies.empty()) memory_.resize(allocate(whole_));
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

/// Each dot shows what is unknown in it, or else its kind that is rarest in the whole survey.
std::vector<Dot> dots_of(std::vector<Tally>& tallies, const Chart& chart) {
  Tally total;
  for (const Tally& tally : tallies) {
    for (std::size_t i = 0; i < total.cells.size(); ++i) total.cells[i] += tally.cells[i];
  }
  std::vector<Kind> by_rarity{Kind::unknown,  Kind::lose, Kind::draw, Kind::win,
                              Kind::not_lost, Kind::none, Kind::value};
  std::stable_sort(by_rarity.begin() + 1, by_rarity.end(),
                   [&](Kind a, Kind b) { return total[a] < total[b]; });

  std::vector<Dot> dots;
  dots.reserve(tallies.size());
  Tally shown;
  Tally showing;
  for (Tally& tally : tallies) {
    const auto kind =
        std::find_if(by_rarity.begin(), by_rarity.end(), [&](Kind k) { return tally[k] > 0; });
    if (kind == by_rarity.end()) {
      dots.push_back({Kind::outside});
    } else if (*kind == Kind::value) {
      dots.push_back({*kind, ratio(tally.value - chart.lowest, chart.highest - chart.lowest)});
    } else {
      dots.push_back({*kind, tally[*kind]});
      shown[*kind] += tally[*kind];
      ++showing[*kind];
    }
  }
  for (Dot& dot : dots) {
    if (dot.kind <= Kind::draw)
      dot.level = std::min(1.0, dot.level * showing[dot.kind] / shown[dot.kind]);
    if (dot.kind == by_rarity.back() && dot.kind != Kind::value) dot.level = 1;
    if (dot.kind == Kind::win || (dot.kind > Kind::draw && dot.kind != Kind::value)) dot.level = 1;
  }
  return dots;
}

void find_extremes(Survey& survey, Chart& chart) {
  bool is_first = true;
  const auto include = [&](const Integer& value) {
    if (is_first || value < chart.lowest) chart.lowest = value;
    if (is_first || value > chart.highest) chart.highest = value;
    is_first = false;
  };
  for (Tally& tally : survey.tallies) {
    if (tally[Kind::value] > 0) include(tally.value);
  }
  for (const std::set<Integer>& values : survey.points) {
    for (const Integer& value : values) include(value);
  }
}

/// Turns one row of dots into values against the range. A column that also holds positions with no
/// value says so behind its points.
void raise_graph(Survey& survey, int rows, Chart& chart) {
  chart.up = scale_for(chart.value_name, chart.lowest, chart.highest, rows);
  const std::size_t columns = survey.tallies.size();
  chart.dots.resize(columns * chart.up.dots());
  for (std::size_t i = 0; i < chart.dots.size(); ++i) {
    Tally& column = survey.tallies[i % columns];
    chart.dots[i] = {column[Kind::unknown] > 0 ? Kind::unknown
                     : column[Kind::none] > 0  ? Kind::none
                     : column[Kind::value] > 0 ? Kind::blank
                                               : Kind::outside};
  }
  for (std::size_t column = 0; column < columns; ++column) {
    for (const Integer& value : survey.points[column]) {
      chart.dots[chart.up.dot_of(value) * columns + column] = {Kind::point};
    }
  }
}

/// A round number of dots for each row of a folded range.
int folded_width(const Integer& cells, Room room) {
  int width = 1;
  for (Integer next = 2; next <= room.columns; next = round_up(next + 1)) {
    if (width >= 10 && Integer(width) * std::min(width, room.rows) >= cells) break;
    width = static_cast<int>(next.word());
  }
  return width;
}

void fold(const Scale& line, int width, Chart& chart) {
  const Integer row_length = line.step * width;
  chart.is_folded = true;
  chart.across = {"add to " + line.name, 0, std::min(row_length - 1, line.last - line.first),
                  line.step};
  chart.up = {line.name, line.first, line.last, row_length};
  chart.dots.resize(static_cast<std::size_t>(chart.across.dots()) * chart.up.dots());
}

std::string title_of(const rules::Rules& rules, const solve::Ranges& ranges) {
  std::string title = rules.name;
  for (const auto& [name, values] : ranges.fixed) {
    title += " " + name + "=";
    for (const Integer& item : values) title += rules::shortened(item) + ",";
    if (!values.empty()) title.pop_back();
  }
  for (std::size_t i = 0; i < rules.coordinates.size(); ++i) {
    const auto is_it = [&](const Axis& axis) { return axis.coordinate == i; };
    if (std::any_of(ranges.axes.begin(), ranges.axes.end(), is_it)) continue;
    title += " " + rules.coordinates[i].name + "=" + rules::shortened(ranges.window.lowest[i]);
  }
  return title;
}

void require_one_or_two(const std::vector<Axis>& axes) {
  if (axes.empty()) throw bad_input("a plot needs one or two ranges, as in x=0..20");
  if (axes.size() <= 2) return;
  std::string names;
  for (const Axis& axis : axes) names += (names.empty() ? "" : ", ") + axis.name;
  throw bad_input("a plot has one or two ranges, not {} ({}); give the others one value each",
                  axes.size(), names);
}

}  // namespace

std::vector<Integer> Scale::ticks(double gap) const {
  const Integer spacing = round_up(step * static_cast<std::int64_t>(std::ceil(gap)));
  std::vector<Integer> numbers;
  for (Integer number = divide_up(first, spacing) * spacing; number <= last; number += spacing) {
    numbers.push_back(number);
  }
  if (numbers.empty()) numbers.push_back(first);
  return numbers;
}

int Scale::label_length() const {
  return static_cast<int>(std::max(rules::shortened(first).size(), rules::shortened(last).size()));
}

const Dot& Chart::at(int column, int row) const {
  return dots[static_cast<std::size_t>(is_folded ? row : up.dots() - 1 - row) * across.dots() +
              column];
}

int Chart::row_of(const Integer& number) const {
  return is_folded ? up.dot_of(number) : up.dots() - 1 - up.dot_of(number);
}

bool Chart::shows(Kind kind) const {
  return std::any_of(dots.begin(), dots.end(), [&](const Dot& dot) { return dot.kind == kind; });
}

std::vector<std::pair<Kind, std::string>> Chart::legend() const {
  std::vector<std::pair<Kind, std::string>> entries{
      {Kind::lose, "lose"},
      {Kind::win, "win"},
      {Kind::draw, "draw"},
      {Kind::not_lost, "win or draw"},
      {Kind::none, value_name == "turns" ? "endless draw" : "no " + value_name},
      {Kind::unknown, "unknown"},
      {Kind::outside, "out of range"}};
  std::erase_if(entries, [&](const auto& entry) { return !shows(entry.first); });
  return entries;
}

Chart make_chart(solve::Solver& solver, const solve::Ranges& ranges, Value value, Room room,
                 Budget& budget) {
  const std::vector<Axis>& axes = ranges.axes;
  require_one_or_two(axes);
  Chart chart;
  chart.value_name = value == Value::turns ? "turns" : "Grundy value";
  chart.title = title_of(solver.unbound(), ranges) + ": " +
                (value == Value::outcome ? "outcome for the player to move" : chart.value_name);
  const bool is_folded = axes.size() == 1 && value == Value::outcome;
  const int width = is_folded ? folded_width(axes[0].size(), room) : room.columns;
  chart.across =
      scale_for(axes[0].name, axes[0].first, axes[0].last, is_folded ? width * room.rows : width);
  if (is_folded) chart.across.step = round_up(chart.across.step);
  if (axes.size() == 2) chart.up = scale_for(axes[1].name, axes[1].first, axes[1].last, room.rows);

  if (chart.across.step * chart.up.step > 1) {
    const std::string rows = axes.size() == 2 ? " x " + rules::shortened(chart.up.step) : "";
    chart.notes.push_back(fmt::format("A dot covers {}{} positions, and shows their {}.",
                                      rules::shortened(chart.across.step), rows,
                                      value == Value::outcome ? "rarest outcome"
                                      : axes.size() == 1      ? "values"
                                      : value == Value::turns ? "longest game"
                                                              : "least value"));
  }

  Survey survey = Surveyor(ranges, value, {chart.across, chart.up}, budget)
                      .run(solver, chart.shortfall, budget);
  find_extremes(survey, chart);
  chart.dots = dots_of(survey.tallies, chart);
  if (!chart.shows(Kind::unknown)) chart.shortfall.clear();
  if (is_folded) {
    fold(Scale(chart.across), width, chart);
  } else if (axes.size() == 1) {
    raise_graph(survey, room.rows, chart);
  }
  return chart;
}

}  // namespace whowins::plot
