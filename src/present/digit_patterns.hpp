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

/// Both are 0, or `low` ends in an even number of zeros and `high` is it with one more.
Automaton shifted_pair(Variable low, Variable high, Numeration numeration, Budget& budget);

/// In the Tribonacci numeration: `a` and the next two variables are 0, or the places, counted from
/// 1, of the n-th a, b and c in the word abacaba... It uses two more variables on the way.
Automaton tribonacci_triple(Variable a, Budget& budget);

}  // namespace whowins::automata
