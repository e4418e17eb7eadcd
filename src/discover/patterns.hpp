#pragma once

#include <vector>

#include "check/automatic_game.hpp"
#include "discover/natural_table.hpp"
#include "proof/members.hpp"

namespace whowins::discover {

/// A statement that fits a table.
struct Pattern {
  check::Reading reading;
  automata::Numeration numeration;
  /// The few cells where it does not.
  std::vector<automata::Tuple> exceptions{};
};

/// The simplest few: xors of heaps, Beatty pairs and smallest parts.
std::vector<Pattern> find_patterns(const NaturalTable& table, const check::NaturalGame& game,
                                   Budget& budget);

}  // namespace whowins::discover
