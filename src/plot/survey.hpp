#pragma once

#include <array>
#include <set>

#include "plot/chart.hpp"

namespace whowins::plot {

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

/// Solves every cell of the ranges, and tallies the results by the dots of the two scales. Where
/// some are unknown, `shortfall` is set to the reason.
Survey take_survey(solve::Solver& solver, const solve::Ranges& ranges, solve::Value value,
                   std::array<Scale, 2> scales, std::string& shortfall, Budget& budget);

}  // namespace whowins::plot
