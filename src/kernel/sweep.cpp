// Tested through the table engine, in tests/search/engines_test.cpp.
#include "kernel/sweep.hpp"

#include <algorithm>
#include <limits>

#include "kernel/best_in_window.hpp"
#include "kernel/cell_index.hpp"
#include "shape/narrow_loops.hpp"

namespace whowins::kernel {
namespace {

using Counts = SweepKernel::Counts;
using Stop = SweepKernel::Stop;

constexpr std::int64_t marks_in_a_word = SweepKernel::marks_in_a_word;

/// The program's one output is the cell at hand.
class SweepCompiler {
 public:
  SweepCompiler(const rules::Rules& rules, const SweepKernel::Plan& plan, Budget& budget)
      : rules_(rules), plan_(plan), out_(rules, 1, budget) {
    std::ranges::transform(rules.moves, std::back_inserter(moves_), shape::with_narrow_loops);
  }

  Program run() {
    constexpr std::int64_t cells_at_a_time = 1 << 12;
    const Operand cells_left = out_.compute(Code::copy, constant(cells_at_a_time));
    cell_ = out_.compute(Code::copy, constant(0));
    for (std::size_t i = 0; i < rules_.coordinates.size(); ++i) {
      const Operand offset =
          out_.compute(Code::subtract, out_.coordinates()[i], constant(plan_.box.lowest(i)));
      out_.emit({Code::add_scaled, cell_, offset, constant(plan_.box.stride(i))});
    }
    out_.place(next_cell_);
    const Label pause = out_.new_label();
    out_.emit({Code::wrapping_subtract, cells_left, cells_left, constant(1)});
    out_.branch(cells_left, Test::equal, constant(0), pause);
    out_.aside(pause, [&] {
      out_.store(0, cell_);
      finish(Stop::paused);
    });
    advance();
    out_.store(0, cell_);
    const Label out_of_range = out_.new_label();
    out_.jump_unless_in_range(out_.coordinates(), out_of_range);
    out_.aside(out_of_range, [&] { leap(); });
    if (plan_.ring == 0) unless_marked(cell_, Outcome::unknown, next_cell_);
    for (const rules::Ending& ending : rules_.endings) {
      const Label goes_on = out_.new_label();
      out_.jump_if(ending.condition, false, goes_on);
      ending.score ? settle_at_score(out_.value(ending.score)) : settle(ending.outcome);
      out_.place(goes_on);
    }
    switch (plan_.counts) {
      case Counts::nothing: find_outcome(); break;
      case Counts::turns: find_turns(); break;
      case Counts::grundy: find_grundy_value(); break;
      case Counts::score: find_score(); break;
    }
    out_.place(stuck_);
    finish(Stop::stuck);
    return out_.take_program();
  }

 private:
  static Operand constant(std::int64_t value) { return Compiler::constant(value); }
  static Operand mark(Outcome outcome) { return constant(static_cast<std::int64_t>(outcome)); }

  void finish(Stop stop) { out_.finish(static_cast<std::int64_t>(stop)); }
  /// Where the table keeps a cell.
  Operand place_of(Operand cell) {
    return plan_.ring == 0 ? cell : out_.compute(Code::bit_and, cell, constant(plan_.ring - 1));
  }

  void if_marked(Operand cell, Outcome outcome, Label label) {
    out_.emit({.code = Code::branch_on_mark, .a = cell, .b = mark(outcome), .label = label});
  }
  void unless_marked(Operand cell, Outcome outcome, Label label) {
    out_.emit({.code = Code::branch_on_mark,
               .a = cell,
               .b = mark(outcome),
               .test = Test::not_equal,
               .label = label});
  }
  void settle(Outcome outcome) {
    out_.emit({Code::set_mark, {}, cell_, mark(outcome)});
    out_.jump(next_cell_);
  }
  void settle(Outcome outcome, Operand number) {
    out_.emit({Code::set_number, {}, cell_, number});
    settle(outcome);
  }

  void settle_at_score(Operand score) {
    const Operand place = place_of(cell_);
    out_.emit({Code::set_score, {}, place, score});
    out_.emit({Code::set_mark, {}, place, plan_.ring > 0 ? mark(Outcome::draw) : mark_by(score)});
    out_.jump(next_cell_);
  }

  /// With no branch, which the processor could not predict.
  Operand mark_by(Operand score) {
    const Operand outcome = out_.compute(Code::copy, mark(Outcome::draw));
    for (const auto& [test, result] :
         {std::pair(Test::greater, Outcome::win), std::pair(Test::less, Outcome::lose)}) {
      const Operand holds = out_.compute(Code::copy, constant(0));
      out_.emit({Code::compare, holds, score, constant(0), test});
      out_.emit({Code::add_scaled, outcome, holds,
                 constant(mark(result).value - mark(Outcome::draw).value)});
    }
    return outcome;
  }

  /// Turns the coordinates as an odometer does.
  void advance() {
    const Box& window = plan_.order.box();
    const Label advanced = out_.new_label();
    for (auto axis = plan_.order.axes().rbegin(); axis != plan_.order.axes().rend(); ++axis) {
      const std::size_t i = axis->coordinate;
      const std::int64_t step = axis->goes_up ? 1 : -1;
      const Operand coordinate = out_.coordinates()[i];
      const auto move_by = [&](std::int64_t distance) {
        out_.emit({Code::add_scaled, coordinate, constant(distance), constant(1)});
        out_.emit({Code::add_scaled, cell_, constant(distance * plan_.box.stride(i)), constant(1)});
      };
      move_by(step);
      const std::int64_t end = axis->goes_up ? window.highest(i) : window.lowest(i);
      const bool reuses_a_row = plan_.ring > 0 && i == 0;
      const Label moved = reuses_a_row ? out_.new_label() : advanced;
      out_.branch(coordinate, Test::not_equal, constant(end + step), moved);
      if (reuses_a_row) out_.aside(moved, [&] { clear_row(advanced); });
      move_by(-step * window.extent(i));
    }
    finish(Stop::at_the_end);
    out_.place(advanced);
  }

  /// Takes away the marks that an earlier row left in the ring. It clears whole words, each when
  /// the sweep first comes to it.
  void clear_row(Label then) {
    const std::int64_t length = plan_.box.stride(0);
    const Operand start = out_.compute(
        Code::multiply,
        out_.compute(Code::subtract, out_.coordinates()[0], constant(plan_.box.lowest(0))),
        constant(length));
    const auto word_at = [&](std::int64_t offset) {
      const std::int64_t rounding = plan_.order.axes()[0].goes_up ? marks_in_a_word - 1 : 0;
      return out_.compute(Code::divide, out_.compute(Code::add, start, constant(offset + rounding)),
                          constant(marks_in_a_word));
    };
    const Operand first = word_at(0);
    out_.repeat(first, word_at(length), [&](Operand word, Label) {
      const Operand place =
          out_.compute(Code::bit_and, word, constant(plan_.ring / marks_in_a_word - 1));
      out_.emit(
          {Code::set_score, {}, out_.compute(Code::add, place, constant(plan_.ring)), constant(0)});
    });
    out_.jump(then);
  }

  /// Goes on from a cell that is out of range. Where the innermost loop's range moves, as in
  /// `r in l..N`, it passes at once all of that loop's cells that lie outside.
  void leap() {
    const std::size_t i = plan_.order.axes().back().coordinate;
    const bool goes_up = plan_.order.axes().back().goes_up;
    const std::vector<Operand>& all = out_.coordinates();
    out_.jump_unless_in_range(
        std::vector(all.begin(), all.begin() + static_cast<std::ptrdiff_t>(i)), next_cell_);
    const Box& window = plan_.order.box();
    const Operand end = constant(goes_up ? window.highest(i) : window.lowest(i));
    for (const bool is_lowest : {true, false}) {
      const rules::Expr& limit =
          is_lowest ? rules_.coordinates[i].lowest : rules_.coordinates[i].highest;
      if (!limit || rules::is_number(limit)) continue;
      const Label inside = out_.new_label();
      const Operand edge = out_.value(limit);
      out_.branch(all[i], is_lowest ? Test::greater_equal : Test::less_equal, edge, inside);
      Operand last = end;
      if (is_lowest == goes_up) {
        last = out_.compute(goes_up ? Code::min : Code::max,
                            out_.compute(Code::add, edge, constant(goes_up ? -1 : 1)), end);
      }
      out_.emit({Code::add_scaled, cell_, out_.compute(Code::subtract, last, all[i]),
                 constant(plan_.box.stride(i))});
      out_.assign(all[i], last);
      out_.jump(next_cell_);
      out_.place(inside);
    }
    out_.jump(next_cell_);
  }

  /// Given the cells of a move's parts, and where to go if they are of no use.
  using Use = FunctionRef<void(const std::vector<Operand>&, Label)>;

  std::vector<CellIndex> indices_for(const rules::MoveRule& rule) {
    std::vector<CellIndex> indices;
    indices.reserve(rule.parts.size());
    for (std::size_t part = 0; part < rule.parts.size(); ++part)
      indices.emplace_back(out_, rules_, plan_.box, rule, part, cell_);
    return indices;
  }

  void use_choice(const rules::MoveRule& rule, const std::vector<CellIndex>& indices, Label next,
                  Use use) {
    const std::vector<std::vector<Operand>> parts = out_.parts_of(rule);
    const Label unusable = out_.new_label();
    std::vector<Operand> cells;
    cells.reserve(parts.size());
    for (std::size_t part = 0; part < parts.size(); ++part)
      cells.push_back(place_of(indices[part].of(parts[part], unusable)));
    rule_ = &rule;
    use(cells, unusable);
    // Only a cell in range is ever marked, so the declared ranges need no earlier test.
    out_.aside(unusable, [&] {
      for (const std::vector<Operand>& part : parts) out_.jump_unless_in_range(part, next);
      out_.jump(stuck_);
    });
  }

  void for_each_choice(const rules::MoveRule& rule, Use use) {
    const std::vector<CellIndex> indices = indices_for(rule);
    out_.for_each_choice(rule, [&](Label next) { use_choice(rule, indices, next, use); });
  }

  void for_each_move(Use use) {
    for (const rules::MoveRule& rule : moves_) for_each_choice(rule, use);
  }

  /// The killer heuristic: what won a cell often wins the next.
  void try_last_winning_choices(Label wins) {
    for (const rules::MoveRule& rule : moves_) {
      out_.for_remembered_choice(rule, [&](Label next) {
        const CellIndex index(out_, rules_, plan_.box, rule, 0);
        if_marked(index.of(out_.parts_of(rule)[0], next), Outcome::lose, wins);
      });
    }
  }

  void find_outcome() {
    const Label wins = out_.new_label();
    if (!plan_.keeps_order) try_last_winning_choices(wins);
    const Operand has_moved = out_.compute(Code::copy, constant(0));
    for_each_move([&](const std::vector<Operand>& cells, Label unusable) {
      const Label unwon = out_.new_label();
      unless_marked(cells[0], Outcome::win, unwon);
      if (rules_.misere) out_.assign(has_moved, constant(1));
      out_.aside(unwon, [&] {
        unless_marked(cells[0], Outcome::lose, unusable);
        out_.remember_choice(*rule_);
        out_.jump(wins);
      });
    });
    if (rules_.misere) out_.branch(has_moved, Test::equal, constant(0), wins);
    settle(Outcome::lose);
    out_.place(wins);
    settle(Outcome::win);
  }

  void find_turns() {
    const Operand never = constant(std::numeric_limits<std::int32_t>::max());
    const Operand fastest = out_.compute(Code::copy, never);
    const Operand slowest = out_.compute(Code::copy, constant(-1));
    for_each_move([&](const std::vector<Operand>& cells, Label unusable) {
      const Label unwon = out_.new_label();
      const Label counted = out_.new_label();
      const Operand turns = out_.compute(Code::get_number, cells[0]);
      unless_marked(cells[0], Outcome::win, unwon);
      out_.emit({Code::max, slowest, slowest, turns});
      out_.place(counted);
      out_.aside(unwon, [&] {
        unless_marked(cells[0], Outcome::lose, unusable);
        out_.emit({Code::min, fastest, fastest, turns});
        out_.jump(counted);
      });
    });
    const Label wins = out_.new_label();
    out_.branch(fastest, Test::not_equal, never, wins);
    if (rules_.misere) {
      out_.assign(fastest, slowest);
      out_.branch(slowest, Test::less, constant(0), wins);
    }
    settle(Outcome::lose, out_.compute(Code::add, slowest, constant(1)));
    out_.place(wins);
    settle(Outcome::win, out_.compute(Code::add, fastest, constant(1)));
  }

  void find_score() {
    const Operand best =
        out_.compute(Code::copy, constant(std::numeric_limits<std::int64_t>::min()));
    const Operand has_moved = out_.compute(Code::copy, constant(0));
    const auto take = [&](Operand score) {
      out_.emit({Code::max, best, best, score});
      out_.assign(has_moved, constant(-1));
    };
    for (const rules::MoveRule& rule : moves_) {
      if (take_best_in_window(rule, take)) continue;
      for_each_choice(rule, [&](const std::vector<Operand>& cells, Label unusable) {
        take(score_by(cells[0], unusable));
      });
    }
    settle_at_score(out_.compute(Code::bit_and, best, has_moved));
  }

  Operand score_by(Operand target, Label unusable) {
    if_marked(target, Outcome::unknown, unusable);
    const Operand gain = rule_->gain ? out_.value(rule_->gain) : constant(0);
    return out_.compute(Code::subtract, gain, out_.compute(Code::get_score, target));
  }

  /// Writes nothing, and is false, unless the move has many choices that slide along the innermost
  /// loop.
  bool take_best_in_window(const rules::MoveRule& rule, FunctionRef<void(Operand)> take) {
    constexpr std::int64_t few_choices = 12;
    constexpr std::int64_t longest_queue = 1 << 20;
    const auto [i, goes_up] = plan_.order.axes().back();
    const std::optional<shape::Slide> slide = shape::slide_of(rule, rules_, i, goes_up);
    if (!slide) return false;
    shape::KnownBounds known;
    for (std::size_t j = 0; j < rules_.coordinates.size(); ++j)
      known[rules_.coordinates[j].slot] = {plan_.box.lowest(j), plan_.box.highest(j)};
    const std::vector<rules::Expr>& ends = slide->move.clauses[0].expr->operands;
    const std::optional<Integer> longest = slide->most_choices(known);
    const bool fixed_start = !mentions(ends[0], rules_.coordinates[i].slot);
    if (!longest || *longest <= few_choices || (!fixed_start && *longest > longest_queue))
      return false;

    const Operand row = out_.compute(Code::add, cell_, constant(1));
    out_.emit({Code::add_scaled, row,
               out_.compute(Code::subtract, out_.coordinates()[i], constant(plan_.box.lowest(i))),
               constant(-plan_.box.stride(i))});
    const std::vector<CellIndex> indices = indices_for(slide->move);
    const auto weigh = [&](Label next) {
      Operand score;
      use_choice(slide->move, indices, next,
                 [&](const std::vector<Operand>& cells, Label unusable) {
                   score = score_by(cells[0], unusable);
                 });
      return score;
    };
    const Label no_move = out_.new_label();
    take(BestInWindow(out_, *slide, fixed_start ? std::nullopt : std::optional(longest->word()))
             .write(row, weigh, no_move));
    out_.place(no_move);
    return true;
  }

  /// Only a solved cell has a Grundy value above 0, which spares most looks at the marks.
  void unless_solved(Operand cell, Operand number, Label label) {
    const Label is_zero = out_.new_label();
    const Label is_solved = out_.new_label();
    out_.branch(number, Test::equal, constant(0), is_zero);
    out_.place(is_solved);
    out_.aside(is_zero, [&] {
      if_marked(cell, Outcome::unknown, label);
      out_.jump(is_solved);
    });
  }

  void find_grundy_value() {
    const std::int64_t most_values = std::min<std::int64_t>(2 * plan_.box.volume(), 1 << 20);
    const Operand last_seen = constant(out_.allocate(most_values + 1));
    const Operand stamp = out_.compute(Code::add, cell_, constant(1));
    for_each_move([&](const std::vector<Operand>& cells, Label unusable) {
      Operand value = constant(0);
      // A list meets the cells in no order, so the processor could not foresee their zeros.
      const bool follows_a_list =
          std::ranges::any_of(rule_->clauses, [](const rules::Clause& clause) {
            return any_node(clause.expr,
                            [](const rules::Node& node) { return node.op == rules::Op::data; });
          });
      for (const Operand& cell : cells) {
        const Operand number = out_.compute(Code::get_number, cell);
        follows_a_list ? if_marked(cell, Outcome::unknown, unusable)
                       : unless_solved(cell, number, unusable);
        value = value.is_constant ? number : out_.compute(Code::bit_xor, value, number);
      }
      out_.branch(value, Test::not_below, constant(most_values), stuck_);
      out_.emit({Code::store_at, stamp, value, last_seen});
    });
    const Label search = out_.new_label();
    const Label wins = out_.new_label();
    const Operand least = out_.compute(Code::copy, constant(-1));
    out_.place(search);
    out_.emit({Code::add, least, least, constant(1)});
    out_.branch(out_.compute(Code::load, least, last_seen), Test::equal, stamp, search);
    out_.branch(least, Test::not_equal, constant(0), wins);
    settle(Outcome::lose);
    out_.place(wins);
    settle(Outcome::win, least);
  }

  const rules::Rules& rules_;
  const SweepKernel::Plan& plan_;
  std::vector<rules::MoveRule> moves_;
  Compiler out_;
  Label next_cell_ = out_.new_label();
  Label stuck_ = out_.new_label();
  Operand cell_;
  const rules::MoveRule* rule_ = nullptr;  // The one being written.
};

}  // namespace

SweepKernel::SweepKernel(const rules::Rules& rules, const Plan& plan, Budget& budget)
    : box_(plan.box), machine_(SweepCompiler(rules, plan, budget).run(), plan.table, budget) {
  // Turning to native code later would start a run again, on rows that the ring has lost.
  if (plan.ring > 0) machine_.go_native();
}

Stop SweepKernel::run_after(std::int64_t* position) {
  const std::int64_t result = machine_.run(position);
  const Stop stop = result == gave_up ? Stop::stuck : static_cast<Stop>(result);
  if (stop != Stop::at_the_end) box_.position_at(*machine_.memory(), position);
  return stop;
}

}  // namespace whowins::kernel
