#pragma once

#include "check/atoms.hpp"

namespace whowins::check {

/// The moves of one statement, between a set that holds them all and a set that holds nothing else.
/// "No move reaches a loss" may be shown of the first, and "some move does" of the second.
struct Enclosure {
  /// `start` is part of `domain`, followed by the variables that `atoms` has so far, all of the
  /// state's level. The move is one of the subject's, and no split. Throws `NotLinear`.
  Enclosure(const rules::MoveRule& its_move, Atoms its_atoms, const IntegerSet& start,
            const IntegerSet& domain);

  [[nodiscard]] std::size_t end_of(Atoms::Level level) const { return atoms.slots(level).size(); }
  /// A state, and then the coordinates of a target: every move, and perhaps more.
  [[nodiscard]] IntegerSet outer_moves() const;
  /// A state, its atoms and a target: only moves, if the atoms have their true values.
  [[nodiscard]] IntegerSet inner_moves() const;
  /// The part of `start`, over its first so many variables, that lies in `sources` whatever the
  /// other atoms of the state are. `sources` has all the variables of the state's level.
  [[nodiscard]] IntegerSet surely_in(const IntegerSet& sources, std::size_t variables) const;

  rules::MoveRule move;
  Atoms atoms;
  /// The variables of the target's coordinates.
  std::vector<rules::Expr> target;
  std::size_t width;

  /// `start`, with all the values that the facts allow the atoms of the state.
  IntegerSet given;
  /// Over the variables up to the target: the passes that give a move, as far as the facts can
  /// tell.
  IntegerSet possible;
  /// The same with no facts about remainders, so perhaps more.
  IntegerSet roughly_possible;
  /// Without the atoms of the loops: the passes that give this move whatever those are.
  IntegerSet certain;
};

}  // namespace whowins::check
