// The choice among the searches of reached positions, and what they would cost.
#include <fmt/format.h>

#include <cmath>
#include <numeric>

#include "emit/census.hpp"
#include "emit/order.hpp"
#include "emit/positions.hpp"

namespace whowins::emit {
namespace {

class Reach {
 public:
  Reach(const Task& task, bool may_loop, bool is_dense)
      : task_(task), model_(task.model), may_loop_(may_loop) {
    std::vector<std::size_t> order(model_.reached.size());
    std::iota(order.begin(), order.end(), 0);
    if (is_dense) grid_.emplace(model_, model_.reached, order, task.budget);
  }

  Estimate estimate(const Scenario& scenario, bool by_trial) {
    if (grid_ && !grid_->is_possible()) return {HUGE_VAL, HUGE_VAL};
    const auto write = [&](Writer& writer) { define_positions(task_, writer); };
    const bool is_shared = model_.is_one_game();
    const double questions = scenario.queries * (is_shared ? scenario.cases : 1);
    const double searches = is_shared ? 1 : scenario.cases;
    const Load load = load_of(model_, scenario, model_.reached, write);
    double positions = positions_by_shape(model_, scenario.input, questions, load.positions);
    if (task_.goal.is_whole_sum) {
      // Parts that split make a partition, and there are about as many as e^(2.6 sqrt n).
      positions = model_.rules.has_splits()
                      ? std::exp(2.6 * std::sqrt(positions * scenario.queries))
                      : std::pow(positions, scenario.queries);
    }
    const Estimate by_shape = cost_of(scenario, searches, positions, load);
    if (!by_trial || task_.goal.is_whole_sum) return by_shape;
    const std::optional<Census> census = census_by_trial(model_, scenario.input, task_.budget);
    if (!census) return by_shape;
    Load tried = load_of(model_, scenario, model_.reached, write, census->samples);
    tried.each.moves = census->moves / census->positions;
    constexpr double margin = 1.5;
    return cost_of(scenario, searches, std::min(positions, margin * census->positions * questions),
                   tried);
  }

  MethodText write(Writer& writer) {
    for (const Shape& shape : model_.reached) writer.hold(shape.numbers);
    writer.stand_at_position(model_.at_position(writer.scope.facts, model_.reached));
    const SearchText search = may_loop_ ? retrograde_text(task_) : memo_text(task_);
    const std::string positions = define_positions(task_, writer);
    MethodText text = define_numbering(task_, grid_ ? &*grid_ : nullptr, writer);
    const std::string at = writer.arguments();
    const std::string asking = task_.goal.is_whole_sum
                                   ? "Position position;\nadd_parts(position, {" + at +
                                         "}, 1);\nreturn search(position);\n"
                                   : "return search({" + at + "});\n";
    text.code = fmt::format("{}\n{}{}\n{}\ninline Value value_of({}) {{\n{}}}\n", positions,
                            search.node, text.code, search.search, writer.parameters(at), asking);
    return text;
  }

 private:
  [[nodiscard]] Estimate cost_of(const Scenario& scenario, double searches, double positions,
                                 const Load& load) const {
    double numbers = 0;
    double lists = 0;
    for (const Shape& shape : model_.reached) {
      const double fullness = shape.lengths.empty() || shape.lengths[0].low > 0 ? 1 : 0.5;
      numbers += shape.weight() * fullness;
      lists += shape.lists() * fullness;
    }
    const double parts = task_.goal.is_whole_sum ? 4 + scenario.queries : 1;
    const double moves = positions * load.each.moves * parts;
    const double node_bytes = 8 + task_.goal.bytes(model_);
    const double position_bytes = 8 * numbers + 48 * lists + 16;
    const double cells = grid_ ? grid_->cells(scenario.input) : 0;
    // A vector that grows may have twice the room that it needs.
    double bytes =
        grid_ ? cells * node_bytes : positions * 1.5 * (node_bytes + 20 + 2 * numbers * parts);
    const double waiting =
        std::min(positions, model_.longest_play.to_double()) * std::max(1.0, load.each.moves);
    bytes += may_loop_ ? 16 * moves + positions * position_bytes / 4
                       : std::min(waiting, moves) * position_bytes;
    const double for_a_move = (grid_ ? 8 : 30 + 3 * numbers * parts) +
                              (bytes < cache_bytes ? 0
                               : grid_             ? 10
                                                   : 80) +
                              10 * lists + (parts > 1 ? 100 * parts : 0);
    return {searches * (positions * (20 + load.each.nanoseconds * parts) +
                        (positions + moves) * for_a_move + 2 * cells) +
                load.derived + scenario.cases * scenario.queries * for_a_move,
            bytes};
  }

  Task task_;
  const Model& model_;
  bool may_loop_;
  std::optional<Grid> grid_;
};

}  // namespace

std::vector<Method> reach_methods(const Task& task) {
  const Model& model = task.model;
  const Goal& goal = task.goal;
  // Scores and sums are only for play that ends.
  const bool may_loop =
      goal.kind <= Goal::Kind::turns && !goal.is_whole_sum &&
      !is_free_of_loops(model, steps_of(model, model.about_input(task.budget), model.reached));
  std::vector<Method> methods;
  const auto add = [&](bool goes_back, bool is_dense, bool by_trial) {
    if (is_dense && (goal.is_whole_sum || model.rules.has_list_coordinates())) return;
    const auto reach = std::make_shared<Reach>(task, goes_back, is_dense);
    methods.push_back(
        {goes_back ? "retrograde" : "memo",
         goes_back ? "retrograde analysis of the positions that play reaches"
                   : "a memo of the positions that play reaches",
         [=](const Scenario& scenario) { return reach->estimate(scenario, by_trial); },
         [=](Writer& writer) { return reach->write(writer); }, by_trial});
  };
  add(may_loop, true, false);
  add(may_loop, false, false);
  // Where play is long, a memo's stack may outweigh the whole graph.
  if (!may_loop && goal.kind <= Goal::Kind::turns) add(true, true, false);
  add(may_loop, false, true);
  return methods;
}

}  // namespace whowins::emit
