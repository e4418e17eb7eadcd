#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "proof/proof.hpp"

namespace whowins::proof {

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

  /// None unless that end of the heap, and both ends of the rest, bound the game's domain.
  static std::optional<Strip> of(const shape::LinearGame& game, std::size_t heap, int direction);

  [[nodiscard]] std::int64_t phases() const;
  [[nodiscard]] Integer row_of(const Integer& heap_value) const {
    return (heap_value - corner[heap]) * direction;
  }
  [[nodiscard]] Integer heap_at(const Integer& row) const { return corner[heap] + row * direction; }
  [[nodiscard]] std::int64_t phase_of(const Position& position) const;
  [[nodiscard]] Position position_at(std::int64_t cell) const;
  /// The row, as a form in the variables of a position that begins at variable `first`.
  [[nodiscard]] shape::Affine row_form(std::size_t first) const;
};

/// Labels for a whole strip: after `start` rows, the next `period` repeat for ever.
struct PeriodicTable {
  /// A Grundy value, an `Outcome`, or `outside` the declared ranges.
  using Label = std::int32_t;
  static constexpr Label outside = -1;
  static constexpr std::int64_t most_cells = 4'000'000;

  Value value = Value::outcome;
  Strip strip{};
  std::int64_t start = 0;
  std::int64_t period = 1;
  std::vector<Label> labels{};  // By cell, for the first `rows()`.

  [[nodiscard]] std::int64_t rows() const { return start + period; }
  /// The stored cell that stands for a position in range.
  [[nodiscard]] std::int64_t cell_of(const Position& position) const;
  [[nodiscard]] Label at(const Position& position) const { return labels[cell_of(position)]; }
  /// Unknown for `outside`.
  [[nodiscard]] Outcome outcome_of(Label label) const;
};

/// `names` are those of the coordinates.
std::string statement_of(const PeriodicTable& table, const std::vector<std::string>& names);

}  // namespace whowins::proof
