// Retrograde analysis of a whole box, for moves that can be played backwards. No move is stored,
// so it serves where there are far more moves than positions.
#include <fmt/format.h>

#include <numeric>

#include "emit/inverse.hpp"
#include "emit/method.hpp"

namespace whowins::emit {
namespace {

constexpr std::string_view backward_text = R"({grid}std::vector<Value> table;
std::vector<int> moves_left;  // Those not known to lose. None once the value is known.
std::queue<std::array<Int, {width}>> settled;

inline void settle({named}, Value value) {{
table[cell({at})] = value;
moves_left[cell({at})] = 0;
if (value{outcome} != Outcome::draw) settled.push({{{at}}});
}}

// A position wins once a move leads to a loss, and loses once all lead to wins. The rest are drawn.
inline void learn({named}, Value target) {{
int& left = moves_left[cell({at})];
if (left > 0 && (target{outcome} == Outcome::lose || --left == 0)) settle({at}, {worth});
}}

inline std::optional<Value> count_moves({named}) {{
int& count = moves_left[cell({at})];
{counting}return count > 0 ? std::nullopt : std::optional({stuck});
}}

inline void tell_sources({named}) {{
[[maybe_unused]] const Value value = table[cell({at})];
{telling}}}

inline Value value_of({named}) {{
if (table.empty()) analyse();
return table[cell({at})];
}}
)";

class Backward {
 public:
  Backward(const Task& task, const Grid& grid, std::vector<rules::MoveRule> inverse)
      : task_(task), model_(task.model), grid_(grid), inverse_(std::move(inverse)) {}

  [[nodiscard]] Estimate estimate(const Scenario& scenario) const {
    const Load load = load_of(model_, scenario, model_.closed, [&](Writer& writer) {
      telling(writer);
      counting(writer);
    });
    const double cells = grid_.cells(scenario.input);
    const double bytes = cells * (4 + task_.goal.bytes(model_));
    const double each =
        20 + load.each.nanoseconds + load.each.moves * (bytes > cache_bytes ? 10 : 1.5);
    return {(model_.is_one_game() ? 1 : scenario.cases) * (load.positions * each + cells) +
                load.derived + 10 * scenario.cases * scenario.queries,
            bytes + load.positions * 4 * static_cast<double>(model_.closed.size())};
  }

  MethodText write(Writer& writer) {
    const Facts input = writer.scope.facts;
    writer.stand_at_position(model_.at_position(input, model_.closed));
    const std::string grid = grid_.define(writer);
    const std::string ends = grid_.set_ends(writer, input);
    const std::string at = writer.arguments();
    const std::string told = telling(writer);
    const bool has_turns = task_.goal.kind == Goal::Kind::turns;
    std::string text =
        fmt::format(backward_text, fmt::arg("grid", grid), fmt::arg("width", model_.closed.size()),
                    fmt::arg("at", at), fmt::arg("named", writer.parameters(at)),
                    fmt::arg("outcome", has_turns ? ".outcome" : ""),
                    fmt::arg("worth", task_.goal.by_moving("target", "")),
                    fmt::arg("counting", counting(writer)),
                    fmt::arg("stuck", task_.goal.stuck(model_)), fmt::arg("telling", told));
    const std::string analysis = fmt::format(
        "inline void analyse() {{\n{}table.assign(count_cells(), "
        "{});\nmoves_left.assign(count_cells(), 0);\n{}"
        "for (; !settled.empty(); settled.pop()) std::apply(tell_sources, "
        "settled.front());\n}}\n\n",
        ends, has_turns ? "Timed()" : "Outcome::draw",
        grid_.loops(
            writer, input, {},
            fmt::format("if (const auto value = count_moves({0})) settle({0}, *value);\n", at)));
    text.insert(text.rfind("inline Value value_of"), analysis);
    return {text, "table.clear();\n"};
  }

 private:
  std::string counting(Writer& writer) const {
    std::string text = task_.goal.endings(model_, writer);
    for (const rules::MoveRule& move : model_.rules.moves)
      text += writer.clauses(move.clauses, [] { return "++count;\n"; });
    return text;
  }

  std::string telling(Writer& writer) const {
    grid_.enter(writer);
    std::string text;
    for (const rules::MoveRule& move : inverse_) {
      text += writer.clauses(move.clauses, [&] {
        writer.work.moves += writer.scope.runs;
        return "learn(" + writer.values(move.parts[0]) + ", value);\n";
      });
    }
    return text;
  }

  Task task_;
  const Model& model_;
  Grid grid_;
  std::vector<rules::MoveRule> inverse_;
};

}  // namespace

std::vector<Method> backward_methods(const Task& task) {
  const Model& model = task.model;
  if (task.goal.kind > Goal::Kind::turns || task.goal.is_whole_sum ||
      model.rules.has_list_coordinates())
    return {};
  std::vector<std::size_t> order(model.closed.size());
  std::iota(order.rbegin(), order.rend(), 0);
  const Grid grid(model, model.closed, order, task.budget);
  std::optional<std::vector<rules::MoveRule>> inverse = inverse_moves(model, grid, task.budget);
  if (!inverse || can_fail_in_play(task)) return {};
  const auto backward = std::make_shared<Backward>(task, grid, std::move(*inverse));
  return {{"retrograde", "retrograde analysis of a table, with the moves played backwards",
           [backward](const Scenario& scenario) { return backward->estimate(scenario); },
           [backward](Writer& writer) { return backward->write(writer); }}};
}

}  // namespace whowins::emit
