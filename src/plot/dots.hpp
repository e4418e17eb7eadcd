#pragma once

#include "plot/chart.hpp"

namespace whowins::plot {

/// A block for each dot.
struct Survey : Blocks {
  [[nodiscard]] std::size_t dots() const { return static_cast<std::size_t>(columns) * rows; }
  [[nodiscard]] double count(plot::Kind kind, std::size_t dot) const {
    static_assert(static_cast<int>(plot::Kind::unknown) == static_cast<int>(Kind::unknown));
    return Blocks::count(static_cast<Kind>(kind), dot);
  }
};

/// Fills in the chart's dots, values and notes from a survey over its scales. The notes say how a
/// dot sums up its positions.
void sum_up(Survey& survey, Value value, Chart& chart);

}  // namespace whowins::plot
