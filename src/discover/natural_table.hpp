#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "check/natural_game.hpp"
#include "discover/study.hpp"

namespace whowins::discover {

/// Outcomes or Grundy values in a box of a `NaturalGame`'s states, from its corner.
struct NaturalTable {
  using Cell = std::int16_t;
  // A cell that is not negative is a Grundy value, or one of the first three.
  static constexpr Cell lost = 0;
  static constexpr Cell won = 1;
  static constexpr Cell drawn = 2;
  static constexpr Cell out_of_range = -1;
  static constexpr Cell unknown = -2;

  check::Value value;
  std::vector<std::int64_t> extents;
  /// For each variable, whether the box holds all its values.
  std::vector<bool> is_whole{};
  /// The last variable changes fastest.
  std::vector<Cell> cells{};
  /// In place of the cells, for a box too large to hold: those that are lost, in order.
  std::vector<std::vector<std::int64_t>> lost_points{};
  std::unique_ptr<Reservation> memory{};

  void locate(std::int64_t cell, std::vector<std::int64_t>& point) const;
};

/// The most even box of about `cells` cells that is at least `wanted` long in each direction, and
/// no longer than `longest` or the declared ranges.
std::vector<std::int64_t> even_box(const check::NaturalGame& game, std::int64_t cells,
                                   std::int64_t longest, const std::vector<std::int64_t>& wanted);

/// A copy in which the cells where an ending holds are unknown.
NaturalTable without_endings(const NaturalTable& table, const check::NaturalGame& game,
                             Budget& budget);

/// Solves for so many `steps`. What they do not reach, or what depends on states outside the box,
/// is unknown. Grundy values are those of normal play.
NaturalTable solve_table(const check::NaturalGame& game, check::Value value,
                         const std::vector<std::int64_t>& extents, std::int64_t steps,
                         Budget& budget);

}  // namespace whowins::discover
