#pragma once

#include <array>
#include <set>

#include "plot/chart.hpp"

namespace whowins::plot {

/// The results over some dots: columns by rows, from one corner.
struct Survey {
  std::array<int, 2> corner{};
  std::array<int, 2> size{1, 1};
  /// For each `Kind` up to `unknown`, how many cells of each dot have it. Empty until one does.
  std::array<std::vector<double>, static_cast<std::size_t>(Kind::unknown) + 1> cells{};
  /// For turns, each dot's longest game. For Grundy values, its least one, and their sum.
  std::vector<Integer> values{};
  std::vector<double> sums{};
  /// For a graph of values: those in each column.
  std::vector<std::set<Integer>> points{};

  [[nodiscard]] std::size_t dots() const { return static_cast<std::size_t>(size[0]) * size[1]; }
  [[nodiscard]] const std::vector<double>& cells_of(Kind kind) const {
    return cells[static_cast<std::size_t>(kind)];
  }
  [[nodiscard]] double count(Kind kind, std::size_t dot) const {
    return cells_of(kind).empty() ? 0 : cells_of(kind)[dot];
  }
  void add(Kind kind, std::size_t dot, double count) {
    if (count == 0) return;
    std::vector<double>& counts = cells[static_cast<std::size_t>(kind)];
    if (counts.empty()) counts.resize(dots());
    counts[dot] += count;
  }
  [[nodiscard]] std::size_t index(int column, int row) const {
    return static_cast<std::size_t>(row - corner[1]) * size[0] + (column - corner[0]);
  }
};

/// Solves every cell of the ranges, and tallies the results by the dots of the two scales. Where
/// some are unknown, `shortfall` is set to the reason.
Survey take_survey(solve::Solver& solver, const solve::Ranges& ranges, solve::Value value,
                   std::array<Scale, 2> scales, std::string& shortfall, Budget& budget);

}  // namespace whowins::plot
