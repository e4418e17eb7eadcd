// Retrograde analysis of the positions that are reached, as in search/retrograde.cpp. A later
// question explores only what is new, since no old position has a move to a new one.
#include <fmt/format.h>

#include "emit/positions.hpp"

namespace whowins::emit {
namespace {

constexpr std::string_view retrograde_node = R"(struct Node {{
int moves_left = -1;  // Those not known to lose. It is -1 until the position is seen.
int first_arc = -1;
Value value{draw};
}};
)";

constexpr std::string_view retrograde_search =
    R"(// Works back from the ends: a position wins once a move leads to a loss, and loses once all lead
// to wins. The rest are drawn.
inline Value search(const Position& root) {{
struct Arc {{
int source, next;
}};
static std::vector<Arc> arcs;  // A linked list for each target.
static std::vector<std::pair<int, Position>> unexplored;
static std::vector<Move> moves;
static {queue}
const auto see = [](Position position) {{
const int node = number_of(position);
if (nodes[node].moves_left < 0) {{
nodes[node].moves_left = 0;
unexplored.emplace_back(node, std::move(position));
}}
return node;
}};
const auto settle = [](int node, Value value) {{
nodes[node].value = value;
nodes[node].moves_left = 0;
if (value{outcome} != Outcome::draw) settled.{push};
}};
const int root_node = see(root);
for (arcs.clear(); !unexplored.empty(); moves.clear()) {{
const auto [node, position] = std::move(unexplored.back());
unexplored.pop_back();
{ending}list_moves(position, moves);
nodes[node].moves_left = int(moves.size());
if (moves.empty()) settle(node, {stuck});
for (Move& move : moves) {{
const int target = see(std::move(move.to));
if (nodes[target].first_arc < 0 && nodes[target].moves_left == 0) settle(target, nodes[target].value);
arcs.push_back({{node, std::exchange(nodes[target].first_arc, int(arcs.size()))}});
}}
}}
while (!settled.empty()) {{
Node& target = nodes[settled.{top}];
settled.{pop}();
for (int arc = std::exchange(target.first_arc, -1); arc >= 0; arc = arcs[arc].next) {{
int& moves_left = nodes[arcs[arc].source].moves_left;
if (moves_left > 0 && (target.value{outcome} == Outcome::lose || --moves_left == 0)) {{
settle(arcs[arc].source, {worth});
}}
}}
}}
return nodes[root_node].value;
}}
)";

constexpr std::string_view retrograde_ending = R"(if (const auto value = ending_of(position)) {
settle(node, *value);
continue;
}
)";

}  // namespace

SearchText retrograde_text(const Task& task) {
  const bool has_turns = task.goal.kind == Goal::Kind::turns;
  return {
      fmt::format(retrograde_node, fmt::arg("draw", has_turns ? "{}" : " = Outcome::draw")),
      fmt::format(
          retrograde_search,
          fmt::arg("queue",
                   has_turns
                       ? "std::priority_queue<std::pair<int, int>> settled;  // Fewest turns first."
                       : "std::vector<int> settled;"),
          fmt::arg("outcome", has_turns ? ".outcome" : ""),
          fmt::arg("push", has_turns ? "emplace(-value.turns, node)" : "push_back(node)"),
          fmt::arg("top", has_turns ? "top().second" : "back()"),
          fmt::arg("pop", has_turns ? "pop" : "pop_back"),
          fmt::arg("ending", task.model.rules.endings.empty() ? "" : retrograde_ending),
          fmt::arg("stuck", task.goal.stuck(task.model)),
          fmt::arg("worth", task.goal.by_moving("target.value", "")))};
}

}  // namespace whowins::emit
