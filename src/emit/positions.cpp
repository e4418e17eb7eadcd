#include "emit/positions.hpp"

#include <fmt/format.h>

namespace whowins::emit {
namespace {

constexpr std::string_view whole_sums = R"(
// A sum is searched whole: a position is its parts that have a move, in order.
using Position = std::vector<Part>;
struct Move {{
Position to;
{gain_field}int node = -1;
}};

inline void add_parts(Position& position, const Part& part, Int copies) {{
std::vector<PartMove> moves;
list_moves(part, moves);
if (moves.empty()) return;
if (copies > 1000000) fail("a sum has too many parts");
position.insert(std::upper_bound(position.begin(), position.end(), part), std::size_t(copies), part);
}}

inline void list_moves(const Position& position, std::vector<Move>& moves) {{
for (Int place = 0; place < len(position); ++place) {{
if (place > 0 && !(position[place - 1] < position[place])) continue;
std::vector<PartMove> own;
list_moves(position[place], own);
Position next = removed(position, place);
for (const PartMove& move : own) {{
{add}moves.push_back({{std::exchange(next, removed(position, place)){gain}}});
}}
}}
}}
)";

/// Names the coordinates of `position` that `body` uses.
std::string unpacked(const Model& model, const Writer& writer, const std::string& body) {
  std::string text;
  for (const Declaration& coordinate : model.rules.coordinates) {
    const std::string name = writer.name(coordinate.slot);
    if (body.find(name) == std::string::npos) continue;
    text += fmt::format("{} = position.{};\n", writer.declaration(name_of(coordinate), body), name);
  }
  return text + body;
}

std::string pushing(const Model& model, const rules::MoveRule& move, Writer& writer) {
  writer.work.moves += writer.scope.runs * static_cast<double>(move.parts.size());
  std::string text;
  for (std::size_t i = 0; i < move.parts.size(); ++i) {
    const Expr count = move.counts.empty() ? rules::number(1) : move.counts[i];
    std::string more;
    if (model.rules.has_splits()) more = ", " + writer.count(count);
    if (model.rules.has_scores()) more = ", " + (move.gain ? writer.value(move.gain) : "0");
    const auto push = [&] {
      return fmt::format("moves.push_back({{{{{}}}{}}});\n", writer.values(move.parts[i]), more);
    };
    text += writer.scope.facts.proves(count) ? push()
                                             : writer.clauses(std::array{only_if(count)}, push);
  }
  return model.rules.has_splits() ? text + "moves.emplace_back();\n" : text;
}

std::string fields_of(const Model& model, const Writer& writer, const std::string& owner) {
  std::string text;
  for (const Declaration& coordinate : model.rules.coordinates) {
    text += (text.empty() ? "" : ", ") + owner + writer.name(coordinate.slot);
  }
  return text;
}

}  // namespace

std::string define_positions(const Task& task, Writer& writer) {
  const Model& model = task.model;
  const bool is_whole = task.goal.is_whole_sum;
  const bool has_splits = model.rules.has_splits();
  const std::string position = is_whole ? "Part" : "Position";
  const std::string move = is_whole ? "PartMove" : "Move";
  const std::string gain = model.rules.has_scores() ? "Int gain = 0;\n" : "";
  const Writer::Scope outer = writer.scope;
  std::string text = "struct " + position + " {\n";
  for (const Declaration& coordinate : model.rules.coordinates) {
    text += fmt::format("{} {};\n", cpp_type(coordinate.depth()), writer.name(coordinate.slot));
  }
  if (is_whole) {
    text += fmt::format(
        "bool operator<(const Part& other) const {{\nreturn std::tie({}) < std::tie({});\n}}\n",
        writer.arguments(), fields_of(model, writer, "other."));
  }
  text += fmt::format(
      "}};\nstruct {} {{\n{} to{{}};\n{}{}int node = -1;\n}};\n\n", move, position, gain,
      has_splits ? "Int copies = 0;  // Of this part. An entry with none ends the move.\n" : "");
  const std::string endings = task.goal.endings(model, writer);
  if (!endings.empty()) {
    text += fmt::format(
        "inline std::optional<Value> ending_of([[maybe_unused]] const Position& position) {{\n{}"
        "return std::nullopt;\n}}\n\n",
        unpacked(model, writer, endings));
  }
  std::string moves;
  for (const rules::MoveRule& rule : model.rules.moves) {
    moves += writer.clauses(rule.clauses, [&] { return pushing(model, rule, writer); });
  }
  const std::string body = unpacked(model, writer, moves);
  text += fmt::format(
      "inline void list_moves({}const {}& position, {}std::vector<{}>& moves) {{\n{}}}\n",
      body == moves ? "[[maybe_unused]] " : "", position, moves.empty() ? "[[maybe_unused]] " : "",
      move, body);
  writer.scope = outer;
  if (!is_whole) return text;
  return text + fmt::format(
                    whole_sums, fmt::arg("gain_field", gain),
                    fmt::arg("gain", gain.empty() ? "" : ", move.gain"),
                    fmt::arg("add", has_splits ? "if (move.copies > 0) {\nadd_parts(next, move.to, "
                                                 "move.copies);\ncontinue;\n}\n"
                                               : "add_parts(next, move.to, 1);\n"));
}

MethodText define_numbering(const Task& task, Grid* grid, Writer& writer) {
  const Model& model = task.model;
  constexpr std::string_view head =
      "std::vector<Node> nodes;\n\ninline int number_of(const Position& position) {\n";
  if (grid != nullptr) {
    const std::string cells = grid->define(writer);
    const std::string ends = grid->set_ends(writer, model.about_input(task.budget));
    return {fmt::format("{}{}if (nodes.empty()) {{\n{}nodes.resize(count_cells());\n}}\nreturn "
                        "int(cell({}));\n}}\n",
                        cells, head, ends, fields_of(model, writer, "position.")),
            "nodes.clear();\n"};
  }
  std::string packing;
  for (const Declaration& coordinate : model.rules.coordinates) {
    packing +=
        fmt::format("pack(numbering.key, {}.{});\n", task.goal.is_whole_sum ? "part" : "position",
                    writer.name(coordinate.slot));
  }
  if (task.goal.is_whole_sum)
    packing = "pack(numbering.key, len(position));\nfor (const Part& part : position) {\n" +
              packing + "}\n";
  return {fmt::format("Numbering numbering;\n{}numbering.key.clear();\n{}const int node = "
                      "numbering.number_of_key();\n"
                      "if (node == int(nodes.size())) nodes.emplace_back();\nreturn node;\n}}\n",
                      head, packing),
          "numbering = {};\nnodes.clear();\n"};
}

}  // namespace whowins::emit
