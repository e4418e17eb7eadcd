#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "automata/logic.hpp"

namespace whowins::automata {

/// Some variables' numbers, written out once so that several automata can read them.
using Spelled = std::map<Variable, Digits>;

/// `numbers` as the variables 0, 1, 2, ...
Spelled spell(std::span<const Integer> numbers, Numeration numeration);

/// `given` must hold all the variables of `a`.
bool contains(const Automaton& a, const Spelled& given);

/// Visits, once each, the values of the other variables that make a member with `given`. There may
/// be no end to them, so the visitor or the budget must stop it. Each costs a pass over the digits.
Next for_each_member(const Automaton& a, const Spelled& given,
                     FunctionRef<Next(const Tuple&)> visit, Budget& budget);

/// How many members lie between two corners, both included. The time is linear in the digits.
Integer count_members(const Automaton& a, const Tuple& lowest, const Tuple& highest,
                      Budget& budget);

/// All the members, unless there are more than `limit`.
std::optional<std::vector<Tuple>> few_members(const Automaton& a, std::size_t limit,
                                              Budget& budget);

/// The letters that lead from `state` to each live state, as text such as "01 10": one word a
/// letter, and one digit a track.
std::map<State, std::string> labelled_edges(const Automaton& a, State state);

}  // namespace whowins::automata
