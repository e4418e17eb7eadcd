#pragma once

#include <map>
#include <optional>

#include "rules/rules.hpp"

namespace whowins::shape {

/// All integers from `low` to `high`; an absent end is open.
struct Bounds {
  std::optional<Integer> low{};
  std::optional<Integer> high{};

  static Bounds exactly(const Integer& value) { return {value, value}; }
  [[nodiscard]] bool is_finite() const { return low && high; }
  [[nodiscard]] bool is_empty() const { return is_finite() && *low > *high; }
  bool operator==(const Bounds&) const = default;
};

Bounds hull(const Bounds& a, const Bounds& b);
Bounds overlap(const Bounds& a, const Bounds& b);

/// What is known of each variable. One that is missing may be anything.
using KnownBounds = std::map<rules::Slot, Bounds>;

/// Bounds on every value that `expr` can have, or on the numbers at any depth of a list. They are
/// safe, but may be wider than the truth.
Bounds bounds_of(const rules::Expr& expr, const KnownBounds& known);
Bounds bounds_of(const Datum& numbers);
Bounds bounds_of(const rules::Declaration& declared, const KnownBounds& known);
/// The same for the length of a list, or for those of its lists so many levels in.
Bounds length_of(const rules::Expr& list, const KnownBounds& known, int level = 0);

/// `known`, and the names that the clauses introduce.
KnownBounds with_clauses(const std::vector<rules::Clause>& clauses, KnownBounds known);

/// The declared ranges and lengths of the parameters and coordinates.
KnownBounds declared_bounds(const rules::Rules& rules);

}  // namespace whowins::shape
