#pragma once

#include <gmpxx.h>

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "whowins/outcome.hpp"

namespace whowins {

/// What is wanted of each position.
enum class Value : std::uint8_t { outcome, turns, grundy, score };

/// Expressions are in the rule language, over the parameters and coordinates.
struct TableOptions {
  Value value = Value::outcome;
  /// Keep only the cells with this outcome, and where this holds.
  std::optional<Outcome> only{};
  std::optional<std::string> where{};
  /// List no rows, but count them, or else add up `total` over them.
  bool count = false;
  std::optional<std::string> total{};
  /// Also list the unknown cells that `only` might keep.
  bool lists_doubtful = false;
  /// Count the sums of so many cells side by side, at least 1. `where` chooses the cells, which may
  /// repeat, and `only` is the outcome of the whole sum.
  std::optional<mpz_class> parts{};
  /// Count sums that differ only in the order of their `parts` as one.
  bool unordered = false;
  /// Give the count or the total modulo this, which is at least 1.
  std::optional<mpz_class> modulus{};
};

struct Table {
  struct Row {
    /// Whether the turns, the Grundy value or the score exist. One of 2^63 or more is `large`.
    enum class State : std::uint8_t { unknown, none, known, large };
    std::int64_t cell;   ///< See `Ranges`.
    std::int64_t value;  ///< Where it is `known`.
    Outcome outcome;
    State state;
  };

  /// In the order of their cells, without those outside the declared ranges.
  std::vector<Row> rows{};
  std::map<std::int64_t, mpz_class> large_values{};  ///< By cell.
  mpz_class sum{};                                   ///< The count, or the total.
  /// Cells whose unknown result leaves the table or the sum open, and why.
  std::int64_t unknown_cells = 0;
  std::string shortfall{};
};

/// The results over one or two axes, by blocks of cells. Block `row * columns + column` is the
/// `column`-th along the first axis, and the `row`-th along the second.
struct Blocks {
  /// A survey of outcomes has the first four: `not_lost` is from an engine that lists the losses
  /// and tells no more. Turns and Grundy values have `value`, and `none` where there is none.
  enum class Kind : std::uint8_t { win, lose, draw, not_lost, value, none, unknown };

  int columns = 1;
  int rows = 1;
  /// For each `Kind`, how many cells of each block have it, rounded beyond 2^53 and capped at
  /// 1e290. Empty if no cell has it.
  std::array<std::vector<double>, 7> cells{};
  /// In a block that has a `value`: the longest game, or the least Grundy value or score.
  std::vector<mpz_class> extremes{};
  /// The sum of each block's Grundy values or scores.
  std::vector<double> sums{};
  /// With one axis, each block's different values.
  std::vector<std::set<mpz_class>> values{};
  /// Why some cells are unknown, if any are.
  std::string shortfall{};

  [[nodiscard]] double count(Kind kind, std::size_t block) const {
    const std::vector<double>& counts = cells[static_cast<std::size_t>(kind)];
    return counts.empty() ? 0 : counts[block];
  }
};

}  // namespace whowins
