#pragma once

#include <optional>
#include <vector>

#include "automata/automaton.hpp"

namespace whowins::automata {

/// A number that is too short to have a track of its own, or that does not line up with the others,
/// and that an automaton can still work out as it reads the digits of `number` in a base.
struct Tally {
  enum class Kind : std::uint8_t {
    digit_sum,
    length,
    /// The quotient by `place`, which must hold a power of the base.
    head,
  };
  Kind kind;
  Variable number;
  Variable place = number;

  bool operator==(const Tally&) const = default;
};

struct WeightedTally {
  Tally tally;
  Integer factor;
};

/// Where `tally` leaves `remainder` when it is divided by `modulus`.
Automaton tally_leaves(const Tally& tally, int remainder, int modulus, Numeration base,
                       Budget& budget);

/// Where the sum of the `terms` and `constant` is 0, or with `or_more` at least 0. None if that
/// takes more than finitely many states, as it does to compare two sums of digits.
std::optional<Automaton> tallies_cancel(const std::vector<WeightedTally>& terms,
                                        const Integer& constant, bool or_more, Numeration base,
                                        Budget& budget);

}  // namespace whowins::automata
