#pragma once

#include <vector>

#include "check/automatic_game.hpp"

namespace whowins::present {

/// The states of which the two say different things.
automata::Automaton differences(const check::AutomaticSolution& a,
                                const check::AutomaticSolution& b, const check::AutomaticGame& game,
                                Budget& budget);

/// Where the player loses, by a reading of either kind of nim-sum.
rules::Expr nim_condition(const check::Reading& reading);
/// The third term of a Beatty pair, or 0. Throws `Rejected` if it is out of range.
int beatty_shift(const check::Reading& reading, automata::Numeration numeration);

/// What `reading` says, with no exceptions. Throws `Rejected` or `check::NotLinear` if it is not
/// well formed.
check::AutomaticSolution meaning(const check::Reading& reading, check::Value value,
                                 const check::AutomaticGame& game, Budget& budget);

}  // namespace whowins::present
