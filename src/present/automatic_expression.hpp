#pragma once

#include <optional>

#include "check/automatic_game.hpp"

namespace whowins::present {

// Expressions over a state, as automata. They may use what is linear, `any` and `all`, and what
// suits the numeration. In base 2 that is `&`, `|`, `xor`, and `popcount` and `bitlength` in
// remainders, comparisons and exponents; in any base, its powers and the digits at their places;
// otherwise the `isqrt` of a `Surd`, and the sign of a quadratic form. Anything else, or anything
// that could fail where it is reached, throws `check::NotLinear`.

/// Whether the counter of some loop stands in an exponent or a shift. False for null.
bool loops_over_places(const rules::Expr& expr);

/// The numeration that suits these expressions, of which some may be null.
automata::Numeration numeration_for(const std::vector<rules::Expr>& expressions);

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
