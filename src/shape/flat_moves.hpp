#pragma once

#include <vector>

#include "rules/rules.hpp"
#include "shape/linear_form.hpp"

namespace whowins::shape {

/// The moves of bound rules in a plainer form that means the same. No clause is a `let`; no
/// condition is an `and`, and each is a comparison where it can be; an `or` that chooses among a
/// loop's values is several moves; a loop that an equation pins down is gone; and a loop over at
/// most `most_unrolled` values is one move for each. Throws `Obstacle` if that gives too many.
std::vector<rules::MoveRule> flat_moves(const rules::Rules& rules, std::int64_t most_unrolled);
/// The same, and cut into their `straight_cases`.
std::vector<rules::MoveRule> straight_moves(const rules::Rules& rules, std::int64_t most_unrolled);

/// A flat move with at most one loop, whose targets are `base + counter * slope` for a counter that
/// goes up in ones.
struct Progression {
  rules::Place place;
  rules::Slot counter = 0;
  /// One for each coordinate of each part. All slopes are 0 where there is no loop.
  std::vector<LinearForm> base;
  std::vector<Integer> slope;
  /// Conditions on the position alone.
  std::vector<rules::Expr> guards;
  /// Each is at least 0, and has a plain non-zero multiple of the counter.
  std::vector<LinearForm> limits;
  /// Every other condition.
  std::vector<rules::Expr> filters;

  [[nodiscard]] bool is_single() const;
  /// `value`, which is not evaluated where a guard fails.
  [[nodiscard]] rules::Expr guarded(rules::Expr value, int otherwise) const;
  /// The counter's range. `first` is greater than `last` where a guard fails.
  [[nodiscard]] rules::Expr first() const;
  [[nodiscard]] rules::Expr last() const;
  /// Keeps the targets whose coordinate `i` lies between these ends, where there are any.
  void confine(std::size_t i, const std::optional<Integer>& low,
               const std::optional<Integer>& high);
};

/// Throws `Obstacle` if the targets of `flat` are no progression.
Progression as_progression(const rules::MoveRule& flat, const rules::Rules& rules);

}  // namespace whowins::shape
