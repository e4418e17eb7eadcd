// A depth-first search with a stack of its own, which remembers each value. It is for rules whose
// play ends: where that is not proved, it stops with an error on coming round again.
#include <fmt/format.h>

#include "emit/positions.hpp"

namespace whowins::emit {
namespace {

constexpr std::string_view memo_node = R"(struct Node {
Value value{};
enum : char { unseen, entered, solved } state = unseen;
};
)";

constexpr std::string_view memo_search = R"(inline Value search(const Position& root) {{
struct Frame {{
int node;
std::size_t first_move, next_move;
{fields}}};
static std::vector<Frame> stack;
static std::vector<Move> moves;  // Of all the frames.
const auto enter = [](int node, const Position& position) {{
{ending}nodes[node].state = Node::entered;
stack.push_back({{node, moves.size(), moves.size()}});
list_moves(position, moves);
}};
const int root_node = number_of(root);
if (nodes[root_node].state == Node::unseen) enter(root_node, root);
while (!stack.empty()) {{
Frame& frame = stack.back();
if (frame.next_move == moves.size(){is_decided}) {{
{finish}moves.resize(frame.first_move);
stack.pop_back();
continue;
}}
Move& move = moves[frame.next_move];
{skip}if (move.node < 0) move.node = number_of(move.to);
const Node& target = nodes[move.node];
if (target.state == Node::unseen) {{
enter(move.node, Position(std::move(move.to)));
continue;
}}
if (target.state == Node::entered) fail("play can go on for ever");
{take}++frame.next_move;
}}
return nodes[root_node].value;
}}
)";

constexpr std::string_view memo_ending = R"(if (const auto value = ending_of(position)) {
nodes[node] = {*value, Node::solved};
return;
}
)";

constexpr std::string_view memo_mex =
    R"(for (; values.size() > frame.first_value; values.pop_back()) mex.add(values.back());
nodes[frame.node] = {mex.take(), Node::solved};
)";

constexpr std::string_view memo_even_parts = R"(if (move.copies % 2 == 0) {
if (move.copies == 0) values.push_back(std::exchange(frame.sum, 0));
++frame.next_move;
continue;
}
)";

}  // namespace

SearchText memo_text(const Task& task) {
  const Goal& goal = task.goal;
  const bool is_grundy = goal.kind == Goal::Kind::grundy;
  const bool has_parts = is_grundy && task.model.rules.has_splits();
  const std::string worth = goal.by_moving("target.value", "move.gain");
  const std::string best =
      "nodes[frame.node] = {frame.best.value_or(" + goal.stuck(task.model) + "), Node::solved};\n";
  const std::string take =
      has_parts   ? "frame.sum ^= target.value;\n"
      : is_grundy ? "values.push_back(target.value);\n"
                  : "frame.best = std::max(frame.best, std::optional<Value>(" + worth + "));\n";
  const std::string fields = !is_grundy
                                 ? "std::optional<Value> best{};\n"
                                 : std::string("std::size_t first_value = values.size();\n") +
                                       (has_parts ? "int sum = 0;\n" : "");
  const std::string search = fmt::format(
      memo_search, fmt::arg("fields", fields),
      fmt::arg("ending", task.model.rules.endings.empty() ? "" : memo_ending),
      fmt::arg("is_decided",
               goal.kind == Goal::Kind::outcome ? " || frame.best == Outcome::win" : ""),
      fmt::arg("finish", is_grundy ? memo_mex : best),
      fmt::arg("skip", has_parts ? memo_even_parts : ""), fmt::arg("take", take));
  return {
      std::string(memo_node),
      (is_grundy
           ? "Mex mex;\nstd::vector<int> values;  // Of the moves that the frames have tried.\n\n"
           : "") +
          search};
}

}  // namespace whowins::emit
