// A dense table, filled in an order in which every move is proved to lead to an earlier cell. A
// cell that wins looks no further. Only the box that the asked positions can reach is filled, and
// where moves reach back a few rows, only those are kept. A sieve works the other way: each loss
// marks its sources as wins, so a win costs nothing.
#include <fmt/format.h>

#include <bit>

#include "emit/grid.hpp"
#include "emit/inverse.hpp"
#include "emit/rays.hpp"
#include "emit/window.hpp"

namespace whowins::emit {
namespace {

using Kind = Goal::Kind;

std::vector<std::size_t> coordinates_of(const std::vector<Axis>& axes) {
  std::vector<std::size_t> order;
  order.reserve(axes.size());
  for (const Axis& axis : axes) order.push_back(axis.coordinate);
  return order;
}

bool has_draw_endings(const Model& model) {
  return std::ranges::count(model.rules.endings, Outcome::draw, &rules::Ending::outcome) > 0;
}

/// A sieve marks the sources of a loss without asking whether play has stopped there, so its order
/// must hold for those too.
std::optional<std::vector<Axis>> sieve_order(const Task& task) {
  const auto has_loop = [](const rules::MoveRule& move) {
    return std::ranges::any_of(move.clauses, is_loop);
  };
  if (task.goal.kind != Kind::outcome || has_draw_endings(task.model) ||
      std::ranges::none_of(task.model.rules.moves, has_loop)) {
    return std::nullopt;
  }
  Model endless = task.model;
  endless.rules.endings.clear();
  const Facts input = endless.about_input(task.budget);
  return can_fail_in_play(task) ? std::nullopt
                                : table_order(endless, steps_of(endless, input, endless.closed));
}

class Table {
 public:
  /// `grows` if it is asked more than once.
  Table(const Task& task, std::vector<Axis> axes, std::vector<Step> steps, bool grows,
        bool is_sieve)
      : task_(task),
        model_(task.model),
        axes_(std::move(axes)),
        grid_(model_, model_.closed, coordinates_of(axes_), task.budget),
        grows_(grows) {
    for (std::size_t i = 0; i < axes_.size(); ++i) {
      Range& all = changes_.emplace_back();
      for (Step& step : steps) all = hull(all, step.change(model_.rules.coordinates[i], i));
    }
    if (is_sieve) {
      inverse_ = inverse_moves(model_, grid_, task.budget);
      is_possible_ &= inverse_.has_value();
      return;
    }
    const bool ends_with_player =
        model_.rules.has_player && axes_.back().coordinate + 1 == axes_.size();
    row_ = axes_[axes_.size() - (ends_with_player ? 2 : 1)];
    for (const rules::MoveRule& move : model_.rules.moves) {
      const bool is_of_player = model_.rules.has_player && row_.coordinate + 1 == axes_.size();
      if (is_of_player || (task.goal.kind == Kind::grundy && !windows_.empty())) break;
      if (auto window = window_of(task, move, row_, grid_))
        windows_.emplace(&move, std::move(*window));
    }
    constexpr int few_rows = 1 << 10;
    const Integer back = changes_[axes_[0].coordinate].magnitude();
    const double rows = model_.closed[axes_[0].coordinate].numbers.size();
    const bool reads_whole_rows = task.goal.kind == Kind::grundy && !windows_.empty();
    if (!grows && !reads_whole_rows && back < few_rows && 4 * back.to_double() < rows) {
      kept_rows_ = static_cast<int>(std::bit_ceil(static_cast<unsigned>(back.word()) + 1));
    }
  }

  [[nodiscard]] bool is_possible() const { return is_possible_; }
  [[nodiscard]] std::string description() const {
    if (inverse_) return "a sieve, in which each loss marks the positions that have a move to it";
    if (!windows_.empty() && task_.goal.kind == Kind::grundy)
      return "a table, with a tree for the least value that a window of moves lacks";
    return windows_.empty() ? "a table, in which every move is proved to lead to an earlier cell"
                            : "a table, with a queue for the best of a sliding window of moves";
  }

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
    const Load load = load_of(model_, scenario, box, [&](Writer& writer) {
      if (inverse_) marking(writer);
      solving(writer);
    });
    const double bytes =
        cells * task_.goal.bytes(model_) +
        16 * static_cast<double>(windows_.size()) * box[row_.coordinate].numbers.size();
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
    Grid::Sweep sweep{.row = row_.coordinate};
    for (const Axis& axis : axes_) {
      if (!axis.is_rising) sweep.falling.insert(axis.coordinate);
    }
    if (!windows_.empty()) {
      text += fmt::format("{} windows[{}];\n",
                          task_.goal.kind == Kind::grundy  ? "Recent"
                          : task_.goal.kind == Kind::score ? "Sliding<Int>"
                                                           : "Sliding<Value>",
                          windows_.size() * (model_.rules.has_player ? 2 : 1));
      sweep.before_row = "for (auto& window : windows) window = {};\n";
    }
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
    if (inverse_) {
      const std::string marks = marking(writer);
      text +=
          fmt::format("inline void mark_sources({}) {{\n{}}}\n\n", writer.parameters(marks), marks);
      store += fmt::format("if (known({0}) == Outcome::lose) mark_sources({0});\n", at);
    }
    if (can_fail) {
      store = fmt::format(
          "try {{\n{0}}} catch (const std::runtime_error& error) {{\nfault = error.what();\n"
          "has_fault = is_faulty = true;\n{2}}}\n"
          "if (has_fault) is_spoilt[cell({1})] = std::exchange(is_faulty, false);\n",
          store, at, task_.goal.kind == Kind::grundy ? "mex.take();\n" : "");
    }
    text += fmt::format("inline void fill() {{\ntable.assign(count_cells(), Value());\n{}{}}}\n\n",
                        can_fail ? "is_spoilt.assign(count_cells(), false);\n" : "",
                        grid_.loops(writer, input, sweep, store));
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

  /// The statements that return the value of one cell.
  std::string solving(Writer& writer) const {
    const Goal& goal = task_.goal;
    const bool is_win_or_lose =
        goal.kind == Kind::outcome && !model_.rules.misere && !has_draw_endings(model_);
    std::string text = goal.endings(model_, writer);
    const auto take = [&](const std::string& worth) {
      if (goal.kind == Kind::score) return "best = std::max<Value>(best, " + worth + ");\n";
      if (is_win_or_lose) return "if (" + worth + " == Outcome::win) return Outcome::win;\n";
      return "best = std::max(best, std::optional(" + worth + "));\n" +
             (goal.kind == Kind::outcome ? "if (best == Outcome::win) return Outcome::win;\n" : "");
    };
    if (inverse_) return text + unless_marked(writer);
    std::string moves;
    for (const rules::MoveRule& move : model_.rules.moves) {
      if (const auto window = windows_.find(&move); window != windows_.end()) {
        const auto place = std::distance(windows_.begin(), window);
        const std::string queue =
            model_.rules.has_player
                ? fmt::format("windows[{} + {}]", writer.name(model_.rules.coordinates.back().slot),
                              2 * place - 1)
                : fmt::format("windows[{}]", place);
        moves += window->second.write(goal, queue, writer, take);
        continue;
      }
      moves += writer.clauses(move.clauses, [&]() -> std::string {
        writer.work.moves += writer.scope.runs * static_cast<double>(move.parts.size());
        if (goal.kind == Kind::grundy) return "mex.add(" + xor_of_parts(move, writer) + ");\n";
        const std::string target = "known(" + writer.values(move.parts[0]) + ")";
        if (is_win_or_lose) return "if (" + target + " == Outcome::lose) return Outcome::win;\n";
        return take(goal.by_moving(target, move.gain ? writer.operand(move.gain) : ""));
      });
    }
    if (goal.kind == Kind::grundy)
      return text + moves +
             (windows_.empty() ? "return mex.take();\n" : "return windows[0].take(mex);\n");
    if (is_win_or_lose) return text + moves + "return Outcome::lose;\n";
    if (goal.kind != Kind::score) {
      return text + "std::optional<Value> best;\n" + moves + "return best.value_or(" +
             goal.stuck(model_) + ");\n";
    }
    return fmt::format(
        "{}constexpr Value no_move = {};\nValue best = no_move;\n{}return best == no_move ? 0 : "
        "best;\n",
        text, writer.number(std::max(model_.score.low - 1, Range::of_bits(128).low)), moves);
  }

  /// The value of a cell of a sieve at which no ending holds.
  std::string unless_marked(Writer& writer) const {
    const std::string marked = "known(" + writer.arguments() + ")";
    if (!model_.rules.misere) return "return " + marked + ";\n";
    const Work before = writer.work;  // The first move ends the search for one.
    std::string text;
    for (const rules::MoveRule& move : model_.rules.moves) {
      text += writer.clauses(move.clauses, [&] { return "return " + marked + ";\n"; });
    }
    writer.work = before;
    return text + "return Outcome::win;\n";
  }

  std::string marking(Writer& writer) const {
    const Writer::Scope outer = writer.scope;
    writer.scope.runs = share_of_losses(model_, writer.scope.facts);
    grid_.enter(writer);
    std::string text;
    for (const rules::MoveRule& move : *inverse_) {
      text += writer.clauses(move.clauses, [&] {
        writer.work.moves += writer.scope.runs;
        return "table[cell(" + writer.values(move.parts[0]) + ")] = Outcome::win;\n";
      });
    }
    writer.scope = outer;
    return text;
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
  bool is_possible_ = grid_.is_possible();
  std::optional<std::vector<rules::MoveRule>> inverse_;  // For a sieve.
  Axis row_{};
  std::map<const rules::MoveRule*, Window> windows_;
};

}  // namespace

std::vector<Method> table_methods(const Task& task) {
  const Model& model = task.model;
  if (task.goal.is_whole_sum || model.rules.has_list_coordinates()) return {};
  const std::vector<Step> steps = steps_of(model, model.about_input(task.budget), model.closed);
  const bool asks_many = model.names_positions() || model.starts_as_sum();
  const bool can_share = model.has_many_cases() && model.is_one_game();
  std::vector<Method> methods;
  for (const bool is_sieve : {true, false}) {
    const std::optional<std::vector<Axis>> axes =
        is_sieve ? sieve_order(task) : table_order(model, steps);
    for (const bool grows : {true, false}) {
      if (!axes || (grows ? !asks_many && !can_share : asks_many)) continue;
      const auto table = std::make_shared<Table>(task, *axes, steps, grows, is_sieve);
      if (!table->is_possible()) break;
      methods.push_back({is_sieve ? "sieve" : "table", table->description(),
                         [table](const Scenario& scenario) { return table->estimate(scenario); },
                         [table](Writer& writer) { return table->write(writer); }});
    }
  }
  return methods;
}

}  // namespace whowins::emit
