#pragma once

#include <vector>

#include "check/enclosure.hpp"
#include "check/linear_reader.hpp"
#include "check/subject.hpp"

namespace whowins::check {

/// Rules read as Presburger sets. A *state* is the symbolic parameters, in the order of
/// `Rules::parameters`, and then the coordinates. `IntegerSet::pieces` gives any of the sets as
/// plain constraints. Hold a `SetContext::Watch` on `context()` during long work with them.
struct LinearGame {
  std::size_t parameters = 0;
  std::size_t coordinates = 0;
  std::vector<rules::Slot> slots{};  // Of a state's variables.

  /// The states that lie in the declared ranges.
  IntegerSet domain{};
  /// Where each of `Rules::endings` is the first that holds.
  std::vector<IntegerSet> endings{};
  /// A state, then the coordinates of its target. Both are in range, and no ending holds at the
  /// first. Only linear `move` statements are here.
  IntegerSet moves{};
  /// For each `split` statement: a state, then the coordinates of each of its parts.
  std::vector<IntegerSet> splits{};
  /// For each `move` statement that is not linear. There are none unless the precision is on.
  std::vector<Enclosure> enclosures{};
  Precision precision{};

  /// The states that have a move or a split. With enclosures, under normal play, it is all those
  /// where no ending holds, since the conditions of a proof then make one with no move lost.
  IntegerSet playing{};
  /// The rest of the domain, by its outcome: from an ending, or from having no move.
  IntegerSet over_lost{};
  IntegerSet over_won{};
  IntegerSet over_drawn{};

  [[nodiscard]] std::size_t width() const { return parameters + coordinates; }
  [[nodiscard]] SetContext& context() const { return *domain.context(); }

  /// Every move, and with enclosures perhaps more.
  [[nodiscard]] IntegerSet outer_moves() const;
  /// The part of the domain where `condition` holds. Throws `NotLinear`.
  [[nodiscard]] IntegerSet where(const rules::Expr& condition) const;
  /// Each state, followed by the value of `expr` there. Throws `NotLinear`.
  [[nodiscard]] IntegerSet graph(const rules::Expr& expr) const;
  /// The `moves` that end in `targets`. Any variables that `targets` has after a state are kept,
  /// after the move's.
  [[nodiscard]] IntegerSet moves_to(const IntegerSet& targets) const;
  /// The states with such a move, again followed by any further variables.
  [[nodiscard]] IntegerSet before(const IntegerSet& targets) const;
};

/// Throws `NotLinear`, also where the rules could raise an error. The subject must outlive any
/// enclosures.
LinearGame read_linear_game(const Subject& subject, Budget& budget, Precision precision = {});

/// Throws `Rejected`, with `what` and a smallest state, unless there are no `faults`.
void require_none(const IntegerSet& faults, std::string_view what, const Subject& subject);

}  // namespace whowins::check
