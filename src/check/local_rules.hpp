#pragma once

#include "check/list_reader.hpp"

namespace whowins::check {

/// A move that picks a few items of the list, and treats all the others alike.
struct LocalMove {
  /// Where the `added` items stand, for a move with one pick.
  enum class Order : std::uint8_t { in_place, at_the_end, unknown };

  rules::Place place;
  std::size_t picks = 0;
  /// Whether it also chooses a subset of the rest.
  bool has_subset = false;
  std::vector<Clause> clauses{};
  /// What becomes of each item that is not picked.
  Entry rest{};
  /// What stands in for the picked ones.
  std::vector<Entry> added{};
  Order order = Order::unknown;
  /// The coordinates other than the list.
  std::vector<Expr> others{};
};

/// Rules whose position holds one list of numbers, with that list taken out of every expression:
/// see `ListNames`. A position has a move exactly when some of its items, as picks, have it here.
class LocalRules {
 public:
  /// `length_name` is a parameter that is taken to equal the list's length, as one in `A[N]` is in
  /// any case. Throws `NotLinear` for other rules.
  LocalRules(rules::Rules rules, std::optional<Slot> length_name, Budget& budget);

  [[nodiscard]] const rules::Declaration& list() const { return rules.coordinates[coordinate]; }
  [[nodiscard]] bool leaves_the_rest(const LocalMove& move) const;
  /// An expression about a position, with no picks.
  [[nodiscard]] Expr read(const Expr& expr, Budget& budget) const;

  rules::Rules rules;  // With the new names.
  ListNames names;
  std::size_t coordinate;
  std::optional<Slot> length;
  std::vector<LocalMove> moves;
  std::vector<rules::Ending> endings;
};

/// The parameter in `position A[N]`.
std::optional<Slot> declared_length(const rules::Rules& rules);

}  // namespace whowins::check
