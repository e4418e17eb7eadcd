// A rook that moves towards one corner, on a board with listed cells that end the game. A cell
// loses unless its row or its column has a loss nearer that corner, so each row has at most one
// loss that is not listed: in the first column that has none yet. The cost is that of the sides and
// the lists, and not of the board.
#include <fmt/format.h>

#include "emit/method.hpp"
#include "emit/rays.hpp"

namespace whowins::emit {
namespace {

constexpr std::string_view sweep_text =
    R"(// Rows and columns are counted from the corner where play ends.
std::vector<std::tuple<Int, Int, int, Outcome>> listed;  // Row, column, and which ending says what.
List losing_column;

inline const Outcome* ending_at(Int row, Int column) {{
const auto found = std::lower_bound(listed.begin(), listed.end(), std::tuple(row, column, 0, Outcome::lose));
const bool is_there = found != listed.end() && std::get<0>(*found) == row && std::get<1>(*found) == column;
return is_there ? &std::get<3>(*found) : nullptr;
}}

inline void sweep() {{
const Int rows = {rows}, columns = {columns};
listed.clear();
{listing}std::sort(listed.begin(), listed.end());
List later(columns + 1);  // Leads from a column with a loss towards the next without.
std::iota(later.begin(), later.end(), 0);
const auto first_free = [&](Int column) {{
while (later[column] != column) column = later[column] = later[later[column]];
return column;
}};
auto entry = listed.begin();
for (Int row = 0; row < rows; ++row) {{
Int column = first_free(0);
while (column < columns && ending_at(row, column) != nullptr) column = first_free(column + 1);
for (; entry != listed.end() && std::get<0>(*entry) <= row; ++entry) {{
const Int place = std::get<1>(*entry);
if (std::get<0>(*entry) < 0 || place < 0 || place >= columns) continue;
if (*ending_at(row, place) != Outcome::lose) continue;
later[place] = place + 1;
if (place < column) column = columns;
}}
if (column < columns) later[column] = column + 1;
losing_column.push_back(column);
}}
}}

inline Value value_of({parameters}) {{
if (losing_column.empty()) sweep();
const Int row = {row}, column = {column};
if (const Outcome* ending = ending_at(row, column)) return *ending;
return losing_column[row] == column ? Outcome::lose : Outcome::win;
}}
)";

class Lines {
 public:
  explicit Lines(const Task& task)
      : task_(task), model_(task.model), coordinates_(model_.rules.coordinates) {}

  bool fits() {
    if (task_.goal.kind != Goal::Kind::outcome || task_.goal.is_whole_sum ||
        coordinates_.size() != 2 || model_.rules.moves.size() != 2 ||
        model_.rules.has_list_coordinates()) {
      return false;
    }
    const auto is_boxed = [&](const Declaration& name) {
      return name.lowest && name.highest && model_.is_fixed(name.lowest) &&
             model_.is_fixed(name.highest);
    };
    const auto is_listed = [&](const rules::Ending& ending) {
      const std::vector<Expr>& sides = ending.condition->operands;
      return ending.outcome != Outcome::draw && ending.condition->op == Op::member &&
             sides[0]->op == Op::list && sides[0]->operands.size() == 2 &&
             model_.is_fixed(sides[1]) && is_name(sides[0]->operands[0], coordinates_[0].slot) &&
             is_name(sides[0]->operands[1], coordinates_[1].slot);
    };
    return std::ranges::all_of(coordinates_, is_boxed) &&
           std::ranges::all_of(model_.rules.endings, is_listed) &&
           std::ranges::all_of(model_.rules.moves,
                               [&](const auto& move) { return slides_to_the_edge(move); }) &&
           ways_[0] != 0 && ways_[1] != 0;
  }

  Estimate estimate(const Scenario& scenario) const {
    Facts input = scenario.input;
    double size = 0;
    for (const Declaration& name : coordinates_)
      size += input.range(width_of(name)).high.to_double();
    for (const rules::Ending& ending : model_.rules.endings)
      size += input.shape(ending.condition->operands[1]).weight();
    const double sweeps = model_.is_one_game() ? 1 : scenario.cases;
    return {100 * (sweeps * size + scenario.cases * scenario.queries), 32 * size};
  }

  MethodText write(Writer& writer) const {
    std::string listing;
    int place = 0;
    for (const rules::Ending& ending : model_.rules.endings) {
      const Clause loop{Clause::Kind::loop, model_.spare_name, ending.condition->operands[1]};
      const auto item = [&](std::size_t i) {
        return distance(i, op_of(Op::item, {name_of(loop), rules::number(static_cast<int>(i))}));
      };
      const std::string rows = writer.value(loop.expr);
      const Writer::Scope outer = writer.scope;
      const std::string row = writer.open(loop.slot);
      writer.scope.facts.enter(loop);
      listing += fmt::format(
          "for (const auto& {0} : {1}) {{\nif ({0}.size() == 2) listed.emplace_back({2}, {3}, "
          "{4});\n}}\n",
          row, rows, writer.values(std::array{item(0), item(1)}), place++,
          task_.goal.ended(ending.outcome));
      writer.scope = outer;
    }
    if (model_.rules.misere)
      listing += fmt::format("listed.emplace_back(0, 0, {}, Outcome::win);\n", place);
    const std::string rows = writer.value(width_of(coordinates_[0]));
    const std::string columns = writer.value(width_of(coordinates_[1]));
    writer.hold({0, writer.scope.facts.range(width_of(coordinates_[1])).high + 1});
    writer.stand_at_position(model_.at_position(writer.scope.facts, model_.closed));
    return {fmt::format(sweep_text, fmt::arg("rows", rows), fmt::arg("columns", columns),
                        fmt::arg("listing", listing),
                        fmt::arg("parameters", writer.parameters(writer.arguments())),
                        fmt::arg("row", writer.value(distance(0, name_of(coordinates_[0])))),
                        fmt::arg("column", writer.value(distance(1, name_of(coordinates_[1]))))),
            "losing_column.clear();\n"};
  }

 private:
  static Expr width_of(const Declaration& name) {
    return op_of(Op::add, {minus(name.highest, name.lowest), rules::number(1)});
  }

  [[nodiscard]] Expr distance(std::size_t i, const Expr& value) const {
    return ways_[i] > 0 ? minus(coordinates_[i].highest, value)
                        : minus(value, coordinates_[i].lowest);
  }

  bool slides_to_the_edge(const rules::MoveRule& move) {
    Facts facts = model_.at_position(model_.about_input(task_.budget), model_.closed);
    const std::optional<Ray> ray = ray_of(model_, move, facts);
    if (!ray || !ray->clauses.empty()) return false;
    const std::size_t i = ray->direction[0] != 0 ? 0 : 1;
    if (abs(ray->direction[i]) != 1 || !is_name(ray->target[1 - i], coordinates_[1 - i].slot))
      return false;
    for (const std::size_t near : {0U, 1U}) {
      const std::vector<Expr>& ends = ray->loop.expr->operands;
      ways_[i] = (ray->direction[i] > 0) == (near == 0) ? 1 : -1;
      const Expr step = minus(ray->at(i, ends[near]), name_of(coordinates_[i]));
      if (facts.range(step) == Range{ways_[i], ways_[i]} &&
          facts.range(distance(i, ray->at(i, ends[1 - near]))).high <= 0) {
        return true;
      }
    }
    return false;
  }

  Task task_;
  const Model& model_;
  const std::vector<Declaration>& coordinates_;
  std::array<int, 2> ways_{};  // By coordinate: whether moves raise it or lower it.
};

}  // namespace

std::vector<Method> line_methods(const Task& task) {
  const auto lines = std::make_shared<Lines>(task);
  if (!lines->fits()) return {};
  return {{"lines", "a sweep of the rows, each of which has one loss that is not listed",
           [lines](const Scenario& scenario) { return lines->estimate(scenario); },
           [lines](Writer& writer) { return lines->write(writer); }}};
}

}  // namespace whowins::emit
