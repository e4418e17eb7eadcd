#pragma once

#include <optional>
#include <string>
#include <vector>

#include "solve/ranges.hpp"

namespace whowins::solve {

enum class Value : std::uint8_t { outcome, turns, grundy };

/// For "outcome", "turns" or "grundy".
Value value_named(std::string_view name);

/// What an engine must find for `value`. Throws where the rules have no Grundy values.
search::Needs needs_for(Value value, const rules::Rules& rules);

struct TableRequest {
  Value value = Value::outcome;
  std::optional<Outcome> only{};
  std::optional<std::string> where{};
  /// Only count the rows, or add up `total` over them.
  bool count = false;
  std::optional<std::string> total{};
  /// Also list the unknown cells that `only` might keep.
  bool lists_doubtful = false;

  [[nodiscard]] bool is_filtered() const { return only || where; }
};

struct Row {
  /// The cell's number among all those of the axes, with the last axis changing fastest.
  std::int64_t cell;
  Outcome outcome;
  Measure::State state;  // Of the turns or the Grundy value, where one was asked for.
  Integer measure;
};

struct Table {
  /// In the order of their cells. None where the request was for a count or a total.
  std::vector<Row> rows;
  Integer sum;
  /// Cells whose unknown result leaves the table, the count or the total open, and why.
  std::int64_t unknown_cells = 0;
  std::string shortfall;
};

Table make_table(Solver& solver, const Ranges& ranges, const TableRequest& request, Budget& budget);

/// For two axes: keeps the rows on the antidiagonals that lie wholly inside the ranges, and puts
/// them in the order (0, 0), (0, 1), (1, 0), (0, 2) and so on.
void order_by_antidiagonals(const Ranges& ranges, std::vector<Row>& rows);

/// The value of each axis in a cell.
std::vector<Integer> axis_values(const Ranges& ranges, std::int64_t cell);

}  // namespace whowins::solve
