#include "plot/chart.hpp"

#include <algorithm>
#include <cmath>

#include "core/error.hpp"
#include "plot/dots.hpp"

namespace whowins::plot {
namespace {

using Axis = Ranges::Axis;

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

/// Turns one row of dots into values against the range. A column that also holds positions with no
/// value says so behind its points.
void raise_graph(Survey& survey, int rows, Chart& chart) {
  chart.up = scale_for(chart.value_name, chart.lowest, chart.highest, rows);
  const std::size_t columns = survey.dots();
  chart.dots.resize(columns * chart.up.dots());
  for (std::size_t i = 0; i < chart.dots.size(); ++i) {
    const auto holds = [&](Kind kind) { return survey.count(kind, i % columns) > 0; };
    chart.dots[i] = {holds(Kind::unknown) ? Kind::unknown
                     : holds(Kind::none)  ? Kind::none
                     : holds(Kind::value) ? Kind::blank
                                          : Kind::outside};
  }
  for (std::size_t column = 0; column < columns; ++column) {
    for (const mpz_class& value : survey.values[column]) {
      Dot& dot = chart.dots[chart.up.dot_of(Integer(value)) * columns + column];
      dot.kind = Kind::point;
      if (value == 0) dot.swatch = 0;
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
  return static_cast<int>(std::max(shortened(first).size(), shortened(last).size()));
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

std::string Chart::meaning_of(Kind kind) const {
  switch (kind) {
    case Kind::lose: return "lose";
    case Kind::win: return "win";
    case Kind::draw: return "draw";
    case Kind::not_lost: return "win or draw";
    case Kind::none: return value_name == "turns" ? "endless draw" : "no " + value_name;
    case Kind::outside: return "out of range";
    default: return "unknown";
  }
}

std::vector<std::pair<Kind, std::string>> Chart::legend() const {
  std::array<bool, static_cast<std::size_t>(Kind::blank) + 1> is_shown{};
  for (const Dot& dot : dots) is_shown[static_cast<std::size_t>(dot.kind)] = true;
  std::vector<std::pair<Kind, std::string>> entries;
  for (const Kind kind : {Kind::lose, Kind::win, Kind::draw, Kind::not_lost, Kind::none,
                          Kind::unknown, Kind::outside}) {
    if (is_shown[static_cast<std::size_t>(kind)]) entries.emplace_back(kind, meaning_of(kind));
  }
  return entries;
}

Chart make_chart(Solver& solver, const Ranges& ranges, Value value, Room room) {
  const std::vector<Axis>& axes = ranges.axes();
  require_one_or_two(axes);
  Chart chart;
  chart.value_name = value == Value::turns   ? "turns"
                     : value == Value::score ? "score"
                                             : "Grundy value";
  chart.title = ranges.title() + ": " +
                (value == Value::outcome ? "outcome for the player to move" : chart.value_name);
  const bool is_folded = axes.size() == 1 && value == Value::outcome;
  const Integer first(axes[0].first);
  const Integer last(axes[0].last);
  const int width = is_folded ? folded_width(last - first + 1, room) : room.columns;
  chart.across = scale_for(axes[0].name, first, last, is_folded ? width * room.rows : width);
  if (is_folded) chart.across.step = round_up(chart.across.step);
  if (axes.size() == 2) {
    chart.up = scale_for(axes[1].name, Integer(axes[1].first), Integer(axes[1].last), room.rows);
  }

  Survey survey{solver.survey(ranges, value, chart.across.step.to_mpz(), chart.up.step.to_mpz())};
  sum_up(survey, value, chart);
  if (chart.shows(Kind::unknown)) chart.shortfall = survey.shortfall;
  if (is_folded) {
    fold(Scale(chart.across), width, chart);
  } else if (axes.size() == 1) {
    raise_graph(survey, room.rows, chart);
  }
  return chart;
}

}  // namespace whowins::plot
