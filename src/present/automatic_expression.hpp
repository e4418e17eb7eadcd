#pragma once

#include <optional>

#include "check/automatic_game.hpp"

namespace whowins::present {

// Expressions over a state, as automata. They may use what is linear and, in base 2, `&`, `|`,
// `xor`, and `popcount` in a remainder or against a number. Anything else, or anything that could
// fail, throws `check::NotLinear`.

/// The part of the domain where `condition` is not 0.
automata::Automaton states_where(const rules::Expr& condition, const check::AutomaticGame& game,
                                 Budget& budget);

/// Each state of the domain where `expr` is not negative, with its value in `result`.
automata::Automaton graph_of(const rules::Expr& expr, automata::Variable result,
                             const check::AutomaticGame& game, Budget& budget);

/// One of `states` with the least sum of absolute values.
std::optional<check::State> smallest_state(const automata::Automaton& states,
                                           const check::AutomaticGame& game, Budget& budget);

}  // namespace whowins::present
