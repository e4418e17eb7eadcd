#pragma once

#include <string>
#include <vector>

#include "rules/expression.hpp"

namespace whowins::rules {

/// Both ends count, and one that is null is open.
struct Interval {
  Expr lowest{};
  Expr highest{};

  /// As in `A[N]`.
  [[nodiscard]] bool is_exact() const { return lowest && lowest == highest; }
};

/// A parameter or a coordinate. Its expressions may use earlier names.
struct Declaration {
  std::string name;
  Slot slot = 0;
  Place place{};
  Expr lowest{};   // Of the number, or of each number in the list. Null when that end is open.
  Expr highest{};  // Likewise.
  Expr default_value{};
  /// One for each level of a list, outermost first.
  std::vector<Interval> lengths{};
  /// Where each place of the innermost lists has a range of its own, inside the one above.
  std::vector<Interval> columns{};
  /// The characters allowed, in rising order, where that is not all of the range.
  std::string alphabet{};
  bool is_text = false;
  bool is_sorted = false;
  /// False for a parameter that only `start` or the statements of a problem use.
  bool is_needed = true;

  [[nodiscard]] int depth() const { return static_cast<int>(lengths.size()); }
  [[nodiscard]] bool is_list() const { return !lengths.empty(); }
  [[nodiscard]] Type type() const { return {depth(), is_text}; }

  /// The ends of its range, its lengths and its columns.
  [[nodiscard]] std::vector<Expr> limits() const;
  void change_limits(FunctionRef<Expr(const Expr&)> change);
};

}  // namespace whowins::rules
