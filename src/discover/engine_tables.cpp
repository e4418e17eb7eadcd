// Tested in tests/proof/numerations_test.cpp.
#include "discover/engine_tables.hpp"

#include <algorithm>
#include <cmath>

#include "search/engines.hpp"

namespace whowins::discover {

NaturalTable as_natural(const SampleTable& table, check::Value value, const check::State& least) {
  NaturalTable natural{value, {}};
  for (std::size_t i = 0; i < table.axes.size(); ++i) {
    if (table.axes[i].centre != least[i]) throw std::logic_error("as_natural: another centre");
    natural.extents.push_back(table.axes[i].high + 1);
    natural.is_whole.push_back(!table.axes[i].cut_high);
  }
  for (std::size_t cell = 0; cell < table.labels.size(); ++cell) {
    if (std::ranges::min(table.offsets_of(cell)) < 0) continue;
    const std::int32_t label = table.labels[cell];
    NaturalTable::Cell own = NaturalTable::unknown;
    if (label == SampleTable::outside) {
      own = NaturalTable::out_of_range;
    } else if (label >= 0 && value == check::Value::outcome) {
      own = label == label_of(Outcome::lose)  ? NaturalTable::lost
            : label == label_of(Outcome::win) ? NaturalTable::won
                                              : NaturalTable::drawn;
    } else if (label >= 0 && std::in_range<NaturalTable::Cell>(label)) {
      own = static_cast<NaturalTable::Cell>(label);
    }
    natural.cells.push_back(own);
  }
  return natural;
}

std::optional<NaturalTable> list_lost(const Study& subject, const check::NaturalGame& game,
                                      std::int64_t rows, Budget& budget) {
  constexpr double bytes_for_a_point = 96;
  const int width = game.width();
  if (subject.is_symbolic() || width < 2 || !game.over_drawn.empty()) return std::nullopt;
  const auto side =
      static_cast<std::int64_t>(std::pow(static_cast<double>(rows), 1.0 / (width - 1)));
  NaturalTable table{check::Value::outcome, {}};
  search::Window window{game.least(), game.least()};
  for (int i = 0; i < width; ++i) {
    const std::optional<Integer> highest = game.linear().domain.highest(i);
    table.is_whole.push_back(highest && *highest - game.least()[i] < side);
    window.highest[i] = table.is_whole.back() ? *highest : game.least()[i] + side - 1;
    table.extents.push_back((window.highest[i] - game.least()[i] + 1).word());
  }
  const search::Solved solved = search::solve(subject.rules(), {.window = window}, budget);
  table.memory = std::make_unique<Reservation>(budget, "a table to guess from");
  const auto add = [&](const Position& position) {
    budget.tick(20);
    std::vector<std::int64_t>& point = table.lost_points.emplace_back();
    for (const Integer& value : game.to_natural(position)) point.push_back(value.word());
    if (table.lost_points.size() % 4096 == 0)
      table.memory->resize(bytes_for_a_point * static_cast<double>(table.lost_points.size()));
  };
  if (!solved.solution->for_each_lost(window, add)) return std::nullopt;
  std::ranges::sort(table.lost_points);
  return table;
}

}  // namespace whowins::discover
