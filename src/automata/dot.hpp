#pragma once

#include <map>
#include <string>

#include "automata/automaton.hpp"

namespace whowins::automata {

/// The letters that lead from `state` to each live state, as text such as "01 10": one word a
/// letter, and one digit a track.
std::map<State, std::string> labelled_edges(const Automaton& a, State state);

/// A Graphviz graph, without the dead state.
std::string to_dot(const Automaton& a, const std::string& title);

}  // namespace whowins::automata
