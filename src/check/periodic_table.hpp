#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "check/subject.hpp"

namespace whowins::check {

/// The positions of a game with one long coordinate, the *heap*, laid out in rows. A row is a value
/// of the heap, and holds a cell for each *phase*: each choice of the other, bounded, coordinates.
struct Strip {
  static constexpr std::int64_t most_phases = 4096;

  std::size_t heap = 0;
  /// 1 when row 0 is the least heap, and -1 when it is the greatest.
  int direction = 1;
  /// The position of cell 0.
  Position corner{};
  /// How many values each coordinate has in a row.
  std::vector<std::int64_t> sizes{};

  [[nodiscard]] std::int64_t phases() const;
  [[nodiscard]] Integer row_of(const Integer& heap_value) const {
    return (heap_value - corner[heap]) * direction;
  }
  [[nodiscard]] Integer heap_at(const Integer& row) const { return corner[heap] + row * direction; }
  [[nodiscard]] std::int64_t phase_of(const Position& position) const;
  [[nodiscard]] Position position_at(std::int64_t cell) const;
  /// The row, as a form in the variables of a position that begins at variable `first`.
  [[nodiscard]] Affine row_form(std::size_t first) const;
};

/// Labels for a whole strip: after `start` rows, the next `period` repeat for ever.
struct PeriodicTable {
  /// A Grundy value, an `Outcome`, or `outside` the declared ranges.
  using Label = std::int32_t;
  static constexpr Label outside = -1;
  static constexpr Label most_grundy = 1 << 22;
  static constexpr std::int64_t most_cells = 500'000'000;
  static constexpr std::string_view method = "period";

  Value labelled = Value::outcome;
  Strip strip{};
  std::int64_t start = 0;
  std::int64_t period = 1;
  std::vector<Label> labels{};  // By cell, for the first `rows()`.
  /// So many rows are checked one by one. From there on, the rules repeat with the period.
  std::int64_t checked_rows = 0;
  /// For `SplitTable`. It decides only how long the check takes.
  std::int64_t rare_mask = 0;

  [[nodiscard]] Value value() const { return labelled; }
  [[nodiscard]] static bool needs_ranking() { return true; }
  [[nodiscard]] std::int64_t rows() const { return start + period; }
  /// The stored cell that stands for a position in range.
  [[nodiscard]] std::int64_t cell_of(const Position& position) const;
  [[nodiscard]] Label at(const Position& position) const { return labels[cell_of(position)]; }
  /// Unknown for `outside`.
  [[nodiscard]] Outcome outcome_of(Label label) const;
};

}  // namespace whowins::check
