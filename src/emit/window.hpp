#pragma once

#include "emit/grid.hpp"
#include "emit/method.hpp"
#include "emit/order.hpp"

namespace whowins::emit {

/// A move whose targets, for the cells of one row of a table, are a window that slides along it.
/// Each target is then weighed once, and a queue keeps the best. For Grundy values, a tree keeps
/// the last place of each.
struct Window {
  /// Before the loop.
  std::vector<Clause> guards;
  /// Over a range whose ends never fall as the row is filled. What follows does not depend on the
  /// cell's place in the row.
  Clause loop;
  std::vector<Clause> tests;
  std::vector<Expr> target;
  /// The gain is the sum of these, where there is one.
  Expr gain_by_target;
  Expr gain_by_source;
  /// For Grundy values: where the window begins, which may go back. The loop begins with the row.
  Expr first{};

  /// Statements that call `take` with the worth of the best move, if there is one. `queue` is a
  /// `Sliding`, or for Grundy values a `Recent`, which is new for each row.
  std::string write(const Goal& goal, const std::string& queue, Writer& writer,
                    FunctionRef<std::string(const std::string&)> take) const;
};

/// None also where the move has so few targets that it is no gain.
std::optional<Window> window_of(const Task& task, const rules::MoveRule& move, const Axis& row,
                                const Grid& grid);

}  // namespace whowins::emit
