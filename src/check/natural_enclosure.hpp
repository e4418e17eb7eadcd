#pragma once

#include "check/natural_game.hpp"

namespace whowins::check {

/// An `Enclosure` over natural numbers. Its variables are those of a `NaturalGame`, and from the
/// first spare one on, some loops and atoms.
struct NaturalEnclosure {
  /// Every move is in `possible` for some values of `spare` that `bit_facts` all accept.
  NaturalSet possible;
  std::vector<automata::Automaton> bit_facts;
  std::vector<automata::Variable> spare;

  /// `given` holds each state with the true values of `state_atoms`, and with those, `certain`
  /// holds only moves.
  NaturalSet certain;
  automata::Automaton given;
  std::vector<automata::Variable> state_atoms;
};

/// Throws `NotLinear` if a value that needs a track could be negative.
NaturalEnclosure natural_enclosure(const Enclosure& moves, const NaturalGame& game,
                                   automata::Numeration numeration, Budget& budget);

}  // namespace whowins::check
