#pragma once

#include "automata/automaton.hpp"

namespace whowins::automata {

// Relations that are read straight off the digits. Their variables must all differ.

/// In base 2: `number` has a count of one bits that leaves `remainder` when divided by `modulus`.
Automaton ones_leave(int remainder, int modulus, Variable number, Budget& budget);

/// In base 2: `number` has exactly `count` one bits or, with `or_more`, at least as many.
Automaton has_ones(int count, bool or_more, Variable number, Budget& budget);

/// `part` is the place value of the last digit of `number` that is not zero. False for 0.
Automaton smallest_part(Variable number, Variable part, Numeration numeration, Budget& budget);

/// In `Numeration::ostrowski(q)`: `low` is floor(n * alpha) and `high` is `low + q * n`, for some
/// n >= 0, where alpha = (2 - q + sqrt(q * q + 4)) / 2.
Automaton beatty_pair(Variable low, Variable high, int q, Budget& budget);

}  // namespace whowins::automata
