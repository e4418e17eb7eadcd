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

  Estimate by_shape(const Scenario& scenario) {
    if (!is_possible()) return {HUGE_VAL, HUGE_VAL};
    const bool is_shared = model_.is_one_game();
    const double questions = scenario.queries * (is_shared ? scenario.cases : 1);
    const Load load = load_at(scenario, {});
    Census census{.searches = is_shared ? 1 : scenario.cases};
    census.held = positions_by_shape(model_, scenario.input, questions, load.positions);
    if (task_.goal.is_whole_sum) {
      // Parts that split make a partition, and there are about as many as e^(2.6 sqrt n).
      census.held = model_.rules.has_splits()
                        ? std::exp(2.6 * std::sqrt(census.held * scenario.queries))
                        : std::pow(census.held, scenario.queries);
    }
    census.positions = census.searches * census.held;
    census.moves = census.lookups = census.positions * load.each.moves;
    census.waiting =
        std::min(census.held, model_.longest_play.to_double()) * std::max(1.0, load.each.moves);
    for (const Shape& shape : model_.reached) census.numbers += shape.weight() * fullness_of(shape);
    return cost_of(scenario, census, load);
  }

  Estimate by_trial(const Scenario& scenario, const std::optional<Census>& census) {
    if (!census || !is_possible()) return by_shape(scenario);
    Load load = load_at(scenario, census->samples);
    // Most of the work of listing moves is in those that pass their conditions.
    const double passing = census->moves / std::max(1.0, census->positions * load.each.moves);
    load.each.nanoseconds *= std::clamp(passing, 0.25, 1.0);
    return cost_of(scenario, *census, load);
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
  [[nodiscard]] bool is_possible() const { return !grid_ || grid_->is_possible(); }

  static double fullness_of(const Shape& shape) {
    return shape.lengths.empty() || shape.lengths[0].low > 0 ? 1 : 0.5;
  }

  Load load_at(const Scenario& scenario, std::span<const std::vector<Integer>> samples) const {
    const auto write = [&](Writer& writer) { define_positions(task_, writer); };
    return load_of(model_, scenario, model_.reached, write, samples);
  }

  [[nodiscard]] Estimate cost_of(const Scenario& scenario, const Census& census,
                                 const Load& load) const {
    // In nanoseconds and in bytes.
    constexpr double for_a_position = 20;
    constexpr double for_a_cell = 8;
    constexpr double for_a_hash = 20;
    constexpr double for_a_miss = 80;
    constexpr double of_a_slot = 30;
    constexpr double of_an_arc = 16;

    double lists = 0;
    for (const Shape& shape : model_.reached) lists += shape.lists() * fullness_of(shape);
    const double parts = task_.goal.is_whole_sum ? 4 + scenario.queries : 1;
    const double numbers = census.numbers * parts;
    const double of_a_node = 4 + task_.goal.bytes(model_) + (may_loop_ ? 4 : 0);
    const double of_a_position = 4 * numbers + 48 * lists + 16;
    const double cells = grid_ ? grid_->cells(scenario.input) : 0;
    // A vector that grows may have twice the room that it needs.
    const double table =
        grid_ ? cells * of_a_node : census.held * (of_a_slot + 1.5 * (of_a_node + 2 * numbers));
    const double moves_held = census.moves * parts * census.held / std::max(1.0, census.positions);
    const double bytes =
        table + (may_loop_ ? of_an_arc * moves_held + census.held * of_a_position / 4
                           : std::min(census.waiting, moves_held) * of_a_position);
    const double for_a_lookup = (grid_ ? for_a_cell : for_a_hash + 2 * numbers) +
                                (bytes < cache_bytes ? 0 : for_a_miss / (grid_ ? 6 : 1)) +
                                (parts > 1 ? 100 * parts : 0);
    return {census.positions * (for_a_position + for_a_lookup + load.each.nanoseconds * parts) +
                parts * (census.lookups * for_a_lookup + census.moves * 5 * lists) +
                census.searches * 2 * cells + load.derived +
                scenario.cases * scenario.queries * for_a_lookup,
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
  const bool ends =
      is_free_of_loops(model, steps_of(model, model.about_input(task.budget), model.reached));
  // Scores and sums are only for play that ends.
  const bool may_loop = goal.kind <= Goal::Kind::turns && !goal.is_whole_sum && !ends;
  const auto tried = std::make_shared<std::optional<std::optional<Census>>>();
  const auto census = [=]() -> const std::optional<Census>& {
    if (!*tried && goal.is_whole_sum) tried->emplace();
    if (!*tried) {
      tried->emplace(
          census_by_trial(task.model, goal.kind == Goal::Kind::outcome && ends, task.budget));
    }
    return **tried;
  };
  std::vector<Method> methods;
  const auto add = [&](bool goes_back, bool is_dense, bool by_trial) {
    if (is_dense && (goal.is_whole_sum || model.rules.has_list_coordinates())) return;
    const auto reach = std::make_shared<Reach>(task, goes_back, is_dense);
    methods.push_back(
        {goes_back ? "retrograde" : "memo",
         goes_back ? "retrograde analysis of the positions that play reaches"
                   : "a memo of the positions that play reaches",
         [=](const Scenario& scenario) {
           return by_trial ? reach->by_trial(scenario, census()) : reach->by_shape(scenario);
         },
         [=](Writer& writer) { return reach->write(writer); }, by_trial,
         goes_back || ends ? "" : "Play is not proved to end. Where it need not, this stops."});
  };
  add(may_loop, true, false);
  add(may_loop, false, false);
  // Where play is long, a memo's stack may outweigh the whole graph.
  if (!may_loop && goal.kind <= Goal::Kind::turns) add(true, true, false);
  add(may_loop, true, true);
  add(may_loop, false, true);
  return methods;
}

}  // namespace whowins::emit
