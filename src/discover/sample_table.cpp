#include "discover/sample_table.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "core/error.hpp"
#include "discover/natural_table.hpp"
#include "search/engines.hpp"

namespace whowins::discover {
namespace {

using Axis = SampleTable::Axis;

struct Ends {
  std::optional<Integer> low;
  std::optional<Integer> high;
};

/// Bounds on each variable, from ends that are numbers or earlier variables.
std::vector<Ends> known_ends(const rules::Rules& rules) {
  std::vector<Ends> all;
  std::map<rules::Slot, Ends> by_slot;
  const auto ends_of = [&](const rules::Expr& end) -> Ends {
    if (end && rules::is_number(end)) return {end->value, end->value};
    return end && end->op == rules::Op::variable ? by_slot[end->slot] : Ends{};
  };
  for (const auto* group : {&rules.parameters, &rules.coordinates}) {
    for (const rules::Declaration& declared : *group) {
      all.push_back({ends_of(declared.lowest).low, ends_of(declared.highest).high});
      by_slot[declared.slot] = all.back();
    }
  }
  return all;
}

std::vector<Axis> box(const std::vector<Ends>& ends, const check::State& centre,
                      const std::vector<int>& radii) {
  std::vector<Axis> axes;
  for (std::size_t i = 0; i < ends.size(); ++i) {
    const int radius = radii[i];
    const auto room = [&](const Integer& distance) {
      return static_cast<int>(std::clamp<Integer>(distance, 0, radius + 1).word());
    };
    const int below = ends[i].low ? room(centre[i] - *ends[i].low) : radius + 1;
    const int above = ends[i].high ? room(*ends[i].high - centre[i]) : radius + 1;
    axes.push_back({centre[i], -std::min(below, radius), std::min(above, radius), below > radius,
                    above > radius});
  }
  return axes;
}

double volume(const std::vector<Axis>& axes, std::size_t first = 0) {
  double cells = 1;
  for (std::size_t i = first; i < axes.size(); ++i) cells *= axes[i].size();
  return cells;
}

/// By effort.
struct TableSize {
  double cells;
  int radius;
  std::int64_t steps;
};
constexpr std::array<TableSize, 3> table_sizes{
    {{2'200, 300, 20'000'000}, {14'000, 2'000, 200'000'000}, {120'000, 20'000, 1'000'000'000}}};

/// Labels the cells from `cell` on that share its parameters.
void solve_slice(const Study& subject, check::Value value, std::size_t cell, SampleTable& table,
                 Budget& budget) {
  const rules::Rules bound = subject.bound_at(table.state_of(cell), budget);
  search::Window window;
  for (std::size_t i = subject.rules().parameters.size(); i < table.axes.size(); ++i) {
    const Axis& axis = table.axes[i];
    window.lowest.push_back(axis.centre + axis.low);
    window.highest.push_back(axis.centre + axis.high);
  }
  const search::Request request{.window = window, .needs{.grundy = value == check::Value::grundy}};
  const search::Solved solved = search::solve(bound, request, budget);
  rules::Evaluator evaluator(bound, budget);
  window.for_each([&](const Position& position) {
    budget.tick();
    if (evaluator.in_range(position)) {
      table.labels[cell] = label_of(solved.solution->verdict(position), value);
    }
    ++cell;
    return Next::proceed;
  });
}

}  // namespace

std::int32_t label_of(const Verdict& verdict, check::Value value) {
  if (value == check::Value::outcome) {
    return verdict.outcome == Outcome::unknown ? SampleTable::unknown : label_of(verdict.outcome);
  }
  const bool fits =
      verdict.grundy.is_known() && verdict.grundy.value <= std::numeric_limits<std::int32_t>::max();
  return fits ? static_cast<std::int32_t>(verdict.grundy.value.word()) : SampleTable::unknown;
}

SampleTable::Offsets SampleTable::offsets_of(std::size_t cell) const {
  Offsets offsets(axes.size());
  for (std::size_t i = axes.size(); i-- > 0;) {
    const auto size = static_cast<std::size_t>(axes[i].size());
    offsets[i] = axes[i].low + static_cast<int>(cell % size);
    cell /= size;
  }
  return offsets;
}

check::State SampleTable::state_of(std::size_t cell) const {
  const Offsets offsets = offsets_of(cell);
  check::State state;
  for (std::size_t i = 0; i < axes.size(); ++i) state.push_back(axes[i].centre + offsets[i]);
  return state;
}

bool SampleTable::is_complete() const {
  return std::none_of(axes.begin(), axes.end(),
                      [](const Axis& axis) { return axis.cut_low || axis.cut_high; });
}

std::string SampleTable::region(const Study& subject) const {
  const std::vector<std::string> names = subject.names();
  // The box may reach past ranges that depend on other names, so only its states count.
  Offsets low(axes.size(), std::numeric_limits<int>::max());
  Offsets high(axes.size(), std::numeric_limits<int>::min());
  double states = 0;
  for (std::size_t cell = 0; cell < labels.size(); ++cell) {
    if (labels[cell] == outside) continue;
    ++states;
    const Offsets offsets = offsets_of(cell);
    for (std::size_t i = 0; i < axes.size(); ++i) {
      low[i] = std::min(low[i], offsets[i]);
      high[i] = std::max(high[i], offsets[i]);
    }
  }
  std::string text;
  double cells = 1;
  for (std::size_t i = 0; i < axes.size() && states > 0; ++i) {
    text +=
        fmt::format("{}{} in {}..{}", i > 0 ? ", " : "", names[i],
                    (axes[i].centre + low[i]).to_string(), (axes[i].centre + high[i]).to_string());
    cells *= high[i] - low[i] + 1;
  }
  return states < cells ? text + ", within the declared ranges" : text;
}

check::State nearest_corner(const Study& subject) {
  check::State corner;
  for (const Ends& ends : known_ends(subject.rules())) {
    corner.push_back(std::max(ends.low.value_or(0), Integer(0)));
    if (ends.high && *ends.high < corner.back()) corner.back() = *ends.high;
  }
  return corner;
}

SampleTable tabulate(const Study& subject, check::Value value, const check::State& centre,
                     double cells, int radius, Budget& budget) {
  const std::vector<Ends> ends = known_ends(subject.rules());
  const auto even = [&] { return std::vector(ends.size(), radius); };
  while (radius > 0 && volume(box(ends, centre, even())) > cells) radius -= 1 + radius / 64;
  return tabulate(subject, value, centre, even(), budget);
}

SampleTable tabulate(const Study& subject, check::Value value, const check::State& centre,
                     const std::vector<int>& radii, Budget& budget) {
  SampleTable table{.axes = box(known_ends(subject.rules()), centre, radii), .labels{}};
  budget.expect(volume(table.axes));
  table.labels.assign(static_cast<std::size_t>(volume(table.axes)), SampleTable::outside);
  const auto slice =
      static_cast<std::size_t>(volume(table.axes, subject.rules().parameters.size()));
  for (std::size_t cell = 0; cell < table.labels.size(); cell += slice) {
    try {
      constexpr std::int64_t steps_for_binding = 5000;
      budget.tick(steps_for_binding);
      solve_slice(subject, value, cell, table, budget);
    } catch (const rules::OutOfRange&) {
      continue;  // These parameters make no game.
    }
  }
  return table;
}

SampleTable tabulate(const Study& subject, check::Value value, const check::State& centre,
                     int effort, const Budget& budget) {
  const TableSize& size = table_sizes.at(static_cast<std::size_t>(effort));
  Budget brief = budget.with_steps(size.steps);
  return tabulate(subject, value, centre, size.cells, size.radius, brief);
}

SampleTable tabulate_what_fits(const Study& subject, check::Value value, const check::State& centre,
                               int effort, Budget& budget) {
  const TableSize& size = table_sizes.at(static_cast<std::size_t>(effort));
  Budget brief = budget.with_steps(size.steps);
  std::optional<SampleTable> table;
  try {
    // Each table is larger by a part, since its cost may rise much faster than its size.
    for (double cells = 8; cells < 4 * size.cells; cells *= cells < 64 ? 1.5 : 4) {
      table = tabulate(subject, value, centre, std::min(cells, size.cells), size.radius, brief);
      const auto is_widest = [&](const Axis& axis) { return axis.high == size.radius; };
      if (table->is_complete() || std::ranges::any_of(table->axes, is_widest)) break;
    }
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::limit || !table) throw;
    budget.check();
  }
  return std::move(*table);
}

SampleTable tabulate_linear(Study& subject, int effort, Budget& budget) {
  struct Size {
    std::int64_t cells;
    std::int64_t side;
  };
  constexpr std::array<Size, 3> sizes{{{9'000, 300}, {70'000, 4'000}, {600'000, 40'000}}};
  constexpr std::int64_t steps_for_a_cell = 800;
  const auto [cells, side] = sizes.at(static_cast<std::size_t>(effort));
  const check::NaturalGame& game = subject.natural(budget);
  const auto extents =
      even_box(game, cells, side, std::vector<std::int64_t>(game.least().size(), 1));
  const NaturalTable solved =
      solve_table(game, check::Value::outcome, extents, cells * steps_for_a_cell, budget);
  SampleTable table;
  for (std::size_t i = 0; i < extents.size(); ++i) {
    table.axes.push_back({.centre = game.least()[i],
                          .high = static_cast<int>(extents[i]) - 1,
                          .cut_high = !solved.is_whole[i]});
  }
  for (const NaturalTable::Cell cell : solved.cells) {
    table.labels.push_back(cell == NaturalTable::lost           ? label_of(Outcome::lose)
                           : cell == NaturalTable::won          ? label_of(Outcome::win)
                           : cell == NaturalTable::drawn        ? label_of(Outcome::draw)
                           : cell == NaturalTable::out_of_range ? SampleTable::outside
                                                                : SampleTable::unknown);
  }
  return table;
}

}  // namespace whowins::discover
