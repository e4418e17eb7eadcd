#pragma once

#include "automata/automaton.hpp"

namespace whowins::automata {

// Relations that are read straight off the digits. Their variables must all differ.

/// `longer` is `number` with a 0 after its digits.
Automaton with_a_last_zero(Variable number, Variable longer, Numeration numeration, Budget& budget);

/// In a base: `rest` is the remainder of `number` by `place`, which must hold a power of the base.
Automaton digits_below(Variable number, Variable place, Variable rest, Numeration base,
                       Budget& budget);

/// `part` is the place value of the last digit of `number` that is not zero. False for 0.
Automaton smallest_part(Variable number, Variable part, Numeration numeration, Budget& budget);

/// In `Numeration::ostrowski(q)`: `low` is floor(n * alpha) and `high` is `low + q * n`, for some
/// n >= 0, where alpha = (2 - q + sqrt(q * q + 4)) / 2.
Automaton beatty_pair(Variable low, Variable high, int q, Budget& budget);

}  // namespace whowins::automata
