#include "present/dot.hpp"

#include <fmt/format.h>

#include "present/automaton_statement.hpp"
#include "proof/members.hpp"

namespace whowins::present {
namespace {

/// `name` keeps its nodes apart from those of another. Names in rules need no escapes.
std::string cluster(const automata::Automaton& a, const char* name, const std::string& title) {
  std::string dot = fmt::format(
      "  subgraph cluster_{0} {{\n    label=\"{1}\";\n    {0}_start [shape=point];\n"
      "    {0}_start -> {0}_0;\n",
      name, title);
  for (automata::State state = 0; state < a.states(); ++state) {
    if (state == a.dead() && state != 0) continue;
    dot += fmt::format("    {0}_{1} [label=\"{1}\", shape={2}];\n", name, state,
                       a.accepts(state) ? "doublecircle" : "circle");
    for (const auto& [target, label] : labelled_edges(a, state)) {
      dot += fmt::format("    {0}_{1} -> {0}_{2} [label=\"{3}\"];\n", name, state, target, label);
    }
  }
  return dot + "  }\n";
}

}  // namespace

std::optional<std::string> to_dot(const check::Checked& checked) {
  const auto* solution = std::get_if<check::AutomaticSolution>(&checked.certificate().solution);
  if (solution == nullptr) return std::nullopt;
  std::string dot = fmt::format(
      "digraph {{\n  label=\"The digits of ({}{}) from the left, in {}\";\n  rankdir=LR;\n",
      track_names(solution->origin, checked.subject()), solution->grundy ? ", the value" : "",
      solution->main().numeration().name());
  if (solution->grundy) return dot + cluster(*solution->grundy, "grundy", "Grundy values") + "}\n";
  dot += cluster(*solution->lost, "lost", "Lost positions");
  if (!solution->drawn->is_empty()) dot += cluster(*solution->drawn, "drawn", "Drawn positions");
  return dot + "}\n";
}

}  // namespace whowins::present
