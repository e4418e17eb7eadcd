#pragma once

#include "automata/automaton.hpp"
#include "core/affine.hpp"

namespace whowins::automata {

// The constant may have any size. Large factors make large automata, and are refused.
Automaton is_zero(const Affine& sum, Numeration numeration, Budget& budget);
Automaton is_at_least_zero(const Affine& sum, Numeration numeration, Budget& budget);

}  // namespace whowins::automata
