#pragma once

#include <optional>

#include "shape/bounds.hpp"

namespace whowins::shape {

/// A move whose choices, as one coordinate runs through its values, are a window that slides along
/// one fixed row of targets.
struct Slide {
  /// Conditions that do not depend on the choice.
  std::vector<rules::Expr> guards;
  /// Its first clause is a loop over a range, whose ends never fall as the coordinate runs. The
  /// conditions that follow, the target and the gain do not depend on that coordinate.
  rules::MoveRule move;
  /// The rest of the gain, which does not depend on the choice.
  rules::Expr own_gain;

  /// From any position within these bounds. None if there is no telling.
  [[nodiscard]] std::optional<Integer> most_choices(const KnownBounds& known) const;
};

std::optional<Slide> slide_of(const rules::MoveRule& move, const rules::Rules& rules,
                              std::size_t coordinate, bool goes_up);

}  // namespace whowins::shape
