// A dense table, filled in an order in which every move is proved to lead to an earlier cell. A
// cell that wins looks no further. Only the box that the asked positions can reach is filled, and
// where moves reach back a few rows, only those are kept.
#include <fmt/format.h>

#include <bit>

#include "emit/grid.hpp"
#include "emit/method.hpp"
#include "emit/order.hpp"

namespace whowins::emit {
namespace {

using Kind = Goal::Kind;

std::vector<std::size_t> coordinates_of(const std::vector<Axis>& axes) {
  std::vector<std::size_t> order;
  order.reserve(axes.size());
  for (const Axis& axis : axes) order.push_back(axis.coordinate);
  return order;
}

class Table {
 public:
  /// `grows` if it is asked more than once.
  Table(const Task& task, std::vector<Axis> axes, std::vector<Step> steps, bool grows)
      : task_(task),
        model_(task.model),
        axes_(std::move(axes)),
        grid_(model_, model_.closed, coordinates_of(axes_), task.budget),
        grows_(grows) {
    for (std::size_t i = 0; i < axes_.size(); ++i) {
      Range& all = changes_.emplace_back();
      for (Step& step : steps) all = hull(all, step.change(model_.rules.coordinates[i], i));
    }
    constexpr int few_rows = 1 << 10;
    const Integer back = changes_[axes_[0].coordinate].magnitude();
    const double rows = model_.closed[axes_[0].coordinate].numbers.size();
    if (!grows && back < few_rows && 4 * back.to_double() < rows) {
      kept_rows_ = static_cast<int>(std::bit_ceil(static_cast<unsigned>(back.word()) + 1));
    }
  }

  [[nodiscard]] bool is_possible() const { return grid_.is_possible(); }

  Estimate estimate(const Scenario& scenario) {
    Facts input = scenario.input;
    std::vector<Shape> box = model_.closed;
    const std::vector<Shape> asked = asked_bounds(model_, input);
    double cells = 1;
    double unchanged = 1;
    for (std::size_t i = 0; i < box.size(); ++i) {
      Range& range = box[i].numbers;
      range = {input.range(grid_.end(i, false)).low, input.range(grid_.end(i, true)).high};
      if (!grows_ && is_cut(i, false)) range.low = std::max(range.low, asked[i].numbers.low);
      if (!grows_ && is_cut(i, true)) range.high = std::min(range.high, asked[i].numbers.high);
      const double width = std::min(range.size(), grid_.width(i, input));
      const bool is_one = !grows_ && changes_[i] == Range{};
      cells *= is_one ? 1 : i == axes_[0].coordinate && kept_rows_ > 0 ? kept_rows_ : width;
      unchanged *= is_one ? std::max(1.0, width) : 1;
    }
    const Load load = load_of(model_, scenario, box, [&](Writer& writer) { solving(writer); });
    const double bytes = cells * task_.goal.bytes(model_);
    constexpr double cache_bytes = 4e6;
    const double for_a_move =
        bytes > cache_bytes && axes_.size() > 1 && load.each.moves > 8 ? 2 : 0.8;
    const double each = 1 + load.each.nanoseconds + load.each.moves * for_a_move;
    const double fills = grows_ && model_.is_one_game() ? 1 : scenario.cases;
    return {fills * (load.positions / unchanged * each + bytes / 4) + load.derived +
                10 * scenario.cases * scenario.queries,
            bytes};
  }

  MethodText write(Writer& writer) {
    const Facts input = writer.scope.facts;
    writer.stand_at_position(model_.at_position(input, model_.closed));
    std::string text = grid_.define(writer, kept_rows_) + "std::vector<Value> table;\n";
    const Writer::Scope outer = writer.scope;
    const int failures = writer.failures;
    const std::string solution = solving(writer);
    const bool can_fail = writer.failures > failures;
    writer.scope = outer;
    const std::string at = writer.arguments();
    const std::string named = writer.parameters(at);
    if (task_.goal.kind == Kind::grundy) text += "Mex mex;\n";
    if (can_fail) {
      text +=
          "// The rules may fail at a cell that play never reaches, which must do no harm.\n"
          "std::vector<bool> is_spoilt;\nbool has_fault, is_faulty;\nstd::string fault;\n";
    }
    text += fmt::format(
        "\ninline Value known({}) {{\n{}return table[cell({})];\n}}\n\n", named,
        can_fail ? "if (has_fault && is_spoilt[cell(" + at + ")]) is_faulty = true;\n" : "", at);
    text +=
        fmt::format("inline Value solve({}) {{\n{}}}\n\n", writer.parameters(solution), solution);
    std::string store = fmt::format("table[cell({0})] = solve({0});\n", at);
    if (can_fail) {
      store = fmt::format(
          "try {{\n{0}}} catch (const std::runtime_error& error) {{\nfault = error.what();\n"
          "has_fault = is_faulty = true;\n{2}}}\n"
          "if (has_fault) is_spoilt[cell({1})] = std::exchange(is_faulty, false);\n",
          store, at, task_.goal.kind == Kind::grundy ? "mex.take();\n" : "");
    }
    writer.scope.facts = model_.at_position(input, model_.closed);
    text += fmt::format("inline void fill() {{\ntable.assign(count_cells(), Value());\n{}{}}}\n\n",
                        can_fail ? "is_spoilt.assign(count_cells(), false);\n" : "",
                        loops(writer, input, store));
    writer.scope.facts = input;
    text += fmt::format(
        "inline Value value_of({}) {{\n{}{}return table[cell({})];\n}}\n", named, filling(writer),
        can_fail ? "if (is_spoilt[cell(" + at + ")]) fail(fault.c_str());\n" : "", at);
    return {text, grows_ ? "table.clear();\n" : ""};
  }

 private:
  /// Whether the box need go no further this way than the positions that are asked about.
  [[nodiscard]] bool is_cut(std::size_t i, bool is_high) const {
    if (is_high) return changes_[i].high <= 0;
    return changes_[i].low >= 0 && !(grows_ && changes_[i].high == 0);
  }

  std::string filling(Writer& writer) const {
    std::string misses = "table.empty()";
    std::string ends;
    for (const Axis& axis : axes_) {
      const std::size_t i = axis.coordinate;
      const std::string own = writer.name(model_.rules.coordinates[i].slot);
      for (const bool is_high : {false, true}) {
        const std::string& name = grid_.name(i, is_high);
        if (!is_cut(i, is_high) || !grows_) {
          ends += fmt::format("{} = {};\n", name,
                              is_cut(i, is_high) ? own : writer.value(grid_.end(i, is_high)));
          continue;
        }
        const std::string is_beyond = fmt::format(" || {} {} {}", own, is_high ? '>' : '<', name);
        misses += is_beyond;
        ends += fmt::format(
            "if (table.empty(){}) {} = far_end({}, {});\n", is_beyond, name,
            writer.values(std::array{grid_.end(i, !is_high), grid_.end(i, is_high)}), own);
      }
    }
    return grows_ ? fmt::format("if ({}) {{\n{}fill();\n}}\n", misses, ends) : ends + "fill();\n";
  }

  /// Runs `body` at each cell that is a position.
  std::string loops(Writer& writer, Facts facts, const std::string& body) const {
    const std::vector<Declaration>& coordinates = model_.rules.coordinates;
    // Here a cell is not yet known to be in range.
    for (const Declaration& name : coordinates) {
      facts.declare(name.slot, model_.closed[static_cast<std::size_t>(&name - coordinates.data())]);
    }
    writer.scope.facts = facts;
    std::set<Slot> inner = model_.coordinate_slots();
    std::vector<Clause> tests;
    std::string text;
    for (const auto& [i, is_rising] : axes_) {
      const Declaration& coordinate = coordinates[i];
      std::array ends{grid_.name(i, false), grid_.name(i, true)};
      for (const bool is_high : {false, true}) {
        const Expr& end = is_high ? coordinate.highest : coordinate.lowest;
        if (!end || model_.is_fixed(end)) continue;
        if (mentions_any(end, inner) || writer.can_fail(end)) {
          tests.push_back(only_if(is_high ? at_most(name_of(coordinate), end)
                                          : at_most(end, name_of(coordinate))));
        } else {
          ends[is_high] = fmt::format("std::{}<Int>({}, {})", is_high ? "min" : "max",
                                      ends[is_high], writer.value(end));
        }
      }
      inner.erase(coordinate.slot);
      text += fmt::format("for (Int {0} = {1}; {0} {2} {3}; {4}{0}) {{\n",
                          writer.name(coordinate.slot), ends[!is_rising],
                          is_rising ? "<=" : ">=", ends[is_rising], is_rising ? "++" : "--");
    }
    text += writer.clauses(tests, [&] { return body; });
    for (std::size_t i = 0; i < axes_.size(); ++i) text += "}\n";
    return text;
  }

  /// The statements that return the value of one cell.
  std::string solving(Writer& writer) const {
    const Goal& goal = task_.goal;
    const auto is_draw = [](const rules::Ending& ending) {
      return ending.outcome == Outcome::draw;
    };
    const bool is_win_or_lose = goal.kind == Kind::outcome && !model_.rules.misere &&
                                std::ranges::none_of(model_.rules.endings, is_draw);
    std::string text = goal.endings(model_, writer);
    std::string moves;
    for (const rules::MoveRule& move : model_.rules.moves) {
      moves += writer.clauses(move.clauses, [&]() -> std::string {
        writer.work.moves += writer.scope.runs * static_cast<double>(move.parts.size());
        if (goal.kind == Kind::grundy) return "mex.add(" + xor_of_parts(move, writer) + ");\n";
        const std::string target = "known(" + writer.values(move.parts[0]) + ")";
        if (is_win_or_lose) return "if (" + target + " == Outcome::lose) return Outcome::win;\n";
        const std::string worth =
            goal.by_moving(target, move.gain ? writer.operand(move.gain) : "");
        if (goal.kind == Kind::score) return "best = std::max<Value>(best, " + worth + ");\n";
        return "best = std::max(best, std::optional(" + worth + "));\n" +
               (goal.kind == Kind::outcome ? "if (best == Outcome::win) return Outcome::win;\n"
                                           : "");
      });
    }
    if (goal.kind == Kind::grundy) return text + moves + "return mex.take();\n";
    if (is_win_or_lose) return text + moves + "return Outcome::lose;\n";
    if (goal.kind != Kind::score) {
      return text + "std::optional<Value> best;\n" + moves + "return best.value_or(" +
             goal.stuck(model_) + ");\n";
    }
    return fmt::format(
        "{}constexpr Value no_move = {};\nValue best = no_move;\n{}return best == no_move ? 0 : "
        "best;\n",
        text, writer.number(model_.score.low - 1), moves);
  }

  static std::string xor_of_parts(const rules::MoveRule& move, Writer& writer) {
    std::string text;
    for (std::size_t i = 0; i < move.parts.size(); ++i) {
      text += i == 0 ? "" : " ^ ";
      if (move.counts.empty() || is_number(move.counts[i], 1)) {
        text += "known(" + writer.values(move.parts[i]) + ")";
        continue;
      }
      const std::string count = writer.count(move.counts[i]);
      text += fmt::format("({} % 2 == 1 ? known({}) : 0)", count, writer.values(move.parts[i]));
    }
    return text;
  }

  Task task_;
  const Model& model_;
  std::vector<Axis> axes_;
  Grid grid_;
  bool grows_;
  std::vector<Range> changes_;  // By coordinate, over all moves.
  int kept_rows_ = 0;
};

}  // namespace

std::vector<Method> table_methods(const Task& task) {
  const Model& model = task.model;
  if (task.goal.is_whole_sum || model.rules.has_list_coordinates()) return {};
  const std::vector<Step> steps = steps_of(model, model.about_input(task.budget), model.closed);
  const std::optional<std::vector<Axis>> axes = table_order(model, steps);
  const bool asks_many = model.names_positions() || model.starts_as_sum();
  std::vector<Method> methods;
  for (const bool grows : {true, false}) {
    if (!axes ||
        (grows ? !asks_many && !(model.has_many_cases() && model.is_one_game()) : asks_many))
      continue;
    const auto table = std::make_shared<Table>(task, *axes, steps, grows);
    if (!table->is_possible()) break;
    methods.push_back({"table", "a table, in which every move is proved to lead to an earlier cell",
                       [table](const Scenario& scenario) { return table->estimate(scenario); },
                       [table](Writer& writer) { return table->write(writer); }});
  }
  return methods;
}

}  // namespace whowins::emit
