#pragma once

#include <map>
#include <vector>

#include "automata/automaton.hpp"

namespace whowins::automata {

// First-order logic on automata of one numeration. A variable with no track may have any value.

Automaton everything(const Alphabet& alphabet, Budget& budget);
Automaton nothing(const Alphabet& alphabet, Budget& budget);

/// The greedy spellings among what this table accepts. `next` holds a row of targets for each
/// state, where `no_state` rejects. Throws `Error` if it is malformed, or heeds leading zeros.
Automaton from_table(const Alphabet& alphabet, const std::vector<State>& next,
                     const std::vector<bool>& accepting, Budget& budget);

Automaton both(const Automaton& a, const Automaton& b, Budget& budget);
Automaton either(const Automaton& a, const Automaton& b, Budget& budget);
/// In `a` and not in `b`.
Automaton without(const Automaton& a, const Automaton& b, Budget& budget);
/// In just one of them.
Automaton differing(const Automaton& a, const Automaton& b, Budget& budget);
Automaton complement(const Automaton& a, Budget& budget);

/// Where some values of `hidden` satisfy `a`.
Automaton exists(const std::vector<Variable>& hidden, const Automaton& a, Budget& budget);
/// The same for all of `conditions` (at least one) together, hiding each variable early.
Automaton exists(std::vector<Variable> hidden, std::vector<Automaton> conditions, Budget& budget);

/// Variables that are not in `names` keep theirs. Two that get one name must be equal.
Automaton renamed(const Automaton& a, const std::map<Variable, Variable>& names, Budget& budget);

/// In base 2, for three different variables: each bit of `result` is `operation` of those of `a`
/// and `b`. Two zeros must give 0.
Automaton bitwise(FunctionRef<bool(bool, bool)> operation, Variable a, Variable b, Variable result,
                  Budget& budget);

/// A number for each of some variables, in the order of the variables.
using Tuple = std::vector<Integer>;
Tuple numbers_of(std::vector<Letter> word, const Alphabet& alphabet);

/// A member with the fewest digits, if there is any: over one variable, the least.
std::optional<Tuple> shortest_member(const Automaton& a);

}  // namespace whowins::automata
