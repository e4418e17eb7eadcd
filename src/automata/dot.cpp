#include "automata/dot.hpp"

#include <fmt/core.h>

namespace whowins::automata {

std::map<State, std::string> labelled_edges(const Automaton& a, State state) {
  std::map<State, std::string> edges;
  for (Letter letter = 0; letter < a.alphabet().size(); ++letter) {
    if (a.next(state, letter) == a.dead()) continue;
    std::string& label = edges[a.next(state, letter)];
    if (!label.empty()) label += ' ';
    for (const Variable variable : a.variables()) {
      label += fmt::format("{:x}", a.alphabet().digit(letter, variable));
    }
  }
  return edges;
}

std::string to_dot(const Automaton& a, const std::string& title) {
  std::string escaped;
  for (const char character : title) {
    if (character == '"' || character == '\\') escaped += '\\';
    escaped += character;
  }
  std::string dot = fmt::format(
      "digraph {{\n  label=\"{}\";\n  rankdir=LR;\n  start [shape=point];\n  start -> 0;\n",
      escaped);
  for (State state = 0; state < a.states(); ++state) {
    if (state == a.dead()) continue;
    dot += fmt::format("  {} [shape={}];\n", state, a.accepts(state) ? "doublecircle" : "circle");
    for (const auto& [target, label] : labelled_edges(a, state)) {
      dot += fmt::format("  {} -> {} [label=\"{}\"];\n", state, target, label);
    }
  }
  return dot + "}\n";
}

}  // namespace whowins::automata
