// Tables to guess from. An automaton needs several digits of every coordinate to show itself, so
// these must be large, whatever linear form the moves take and with parameters varying too.
//
// A cell is solved after its targets, depth first. Each lost cell at once marks all that can move
// to it as won, so few others ever list their own moves: Wythoff's game costs a few steps a cell,
// not thousands. Tested against the reference engine in tests/proof/automaton_test.cpp.
#include "discover/natural_table.hpp"

#include <algorithm>
#include <limits>

#include "discover/box_scanner.hpp"

namespace whowins::discover {
namespace {

using automata::Variable;
using Cell = NaturalTable::Cell;
using Run = BoxScanner::Run;

// Cells that are not solved yet. From an `open` one, some move leaves the box.
constexpr Cell waiting = -3;
constexpr Cell open = -4;

/// How many values a variable has; the largest word if there is no end to them.
std::int64_t range_size(const check::NaturalGame& game, std::size_t variable) {
  const std::optional<Integer> highest = game.linear().domain.highest(variable);
  return highest ? (*highest - game.least()[variable] + 1).word()
                 : std::numeric_limits<std::int64_t>::max();
}

class Solver {
 public:
  Solver(const check::NaturalGame& game, NaturalTable& table, Budget& budget)
      : table_(table), cells_(table.cells), budget_(budget) {
    const std::vector<Variable> sources = game.state_variables();
    std::vector<Variable> targets = sources;
    for (Variable& variable : targets) variable = game.after_move(variable);
    for (const check::NaturalPiece& piece : game.moves) {
      forward_.emplace_back(piece, sources, targets, table.extents);
      backward_.emplace_back(piece, targets, sources, table.extents);
    }
    const auto paint = [&](const check::NaturalSet& set, Cell value) {
      for (const check::NaturalPiece& piece : set) {
        runs_.clear();
        BoxScanner(piece, {}, sources, table.extents).scan({}, runs_, budget_);
        for_each_cell([&](std::int64_t cell) { cells_[cell] = value; });
      }
    };
    paint(game.domain, waiting);
    paint(game.convert(states_that_leave(game), budget_), open);
    paint(game.over_lost, NaturalTable::lost);
    paint(game.over_won, table.value == check::Value::grundy ? 0 : NaturalTable::won);
    paint(game.over_drawn, NaturalTable::drawn);
  }

  void run(std::int64_t steps) {
    budget_ = budget_.with_steps(steps);
    const auto size = static_cast<std::int64_t>(cells_.size());
    for (std::int64_t cell = 0; cell < size; ++cell) {
      if (cells_[cell] == NaturalTable::lost) mark_winners(cell);
    }
    // An open cell is either marked as won or stays unknown, so it is solved only on demand.
    for (std::int64_t start = 0; start < size; ++start) {
      if (cells_[start] == waiting) stack_.push_back(start);
      while (!stack_.empty()) {
        if (cells_[stack_.back()] > waiting) {
          stack_.pop_back();
        } else {
          try_to_solve(stack_.back());
        }
      }
    }
  }

 private:
  [[nodiscard]] check::IntegerSet states_that_leave(const check::NaturalGame& game) const {
    const check::LinearGame& linear = game.linear();
    const check::SetContext::Watch watch(linear.context(), budget_);
    check::Conjunction inside;
    for (std::size_t i = 0; i < linear.width(); ++i) {
      inside.non_negative.push_back(term(i, -1, game.least()[i] + table_.extents[i] - 1));
    }
    const check::IntegerSet moves = linear.moves.where(inside);
    check::IntegerSet leaving = moves.none();
    for (std::size_t i = linear.parameters; i < linear.width(); ++i) {
      const Integer beyond = game.least()[i] + table_.extents[i];
      leaving = leaving | moves.where({.non_negative = {term(i + linear.coordinates, 1, -beyond)}});
    }
    return leaving.without(linear.width(), linear.coordinates);
  }

  template <typename Visitor>
  void for_each_cell(Visitor visit) {
    for (const Run& run : runs_) {
      budget_.tick(run.count);
      for (std::int64_t i = 0; i < run.count; ++i) visit(run.first + i * run.stride);
    }
  }

  void list(std::vector<BoxScanner>& scanners, std::int64_t cell) {
    table_.locate(cell, point_);
    runs_.clear();
    for (BoxScanner& scanner : scanners) scanner.scan(point_, runs_, budget_);
  }

  void mark_winners(std::int64_t lost) {
    if (table_.value == check::Value::grundy) return;
    list(backward_, lost);
    for_each_cell([&](std::int64_t cell) { cells_[cell] = NaturalTable::won; });
  }

  /// Solves the cell, or else puts its unsolved targets on the stack.
  void try_to_solve(std::int64_t cell) {
    const std::size_t height = stack_.size();
    bool is_known = cells_[cell] != open;
    list(forward_, cell);
    for_each_cell([&](std::int64_t target) {
      const Cell value = cells_[target];
      if (value >= 0) {
        last_seen_from_[value] = cell;
      } else if (value <= waiting) {
        stack_.push_back(target);
      } else {
        is_known = false;
      }
    });
    if (stack_.size() > height) return budget_.tick(8 * std::int64_t(stack_.size() - height));

    const auto reaches = [&](Cell value) { return last_seen_from_[value] == cell; };
    if (!is_known) {
      cells_[cell] = NaturalTable::unknown;
    } else if (table_.value == check::Value::grundy) {
      Cell missing = 0;
      while (missing < max_value && reaches(missing)) ++missing;
      cells_[cell] = missing < max_value ? missing : NaturalTable::unknown;
    } else if (reaches(NaturalTable::drawn)) {
      cells_[cell] = NaturalTable::drawn;
    } else {
      cells_[cell] = NaturalTable::lost;
      mark_winners(cell);
    }
  }

  static constexpr Cell max_value = std::numeric_limits<Cell>::max();

  NaturalTable& table_;
  std::vector<Cell>& cells_;
  Budget budget_;
  std::vector<BoxScanner> forward_;
  std::vector<BoxScanner> backward_;
  std::vector<Run> runs_;
  std::vector<std::int64_t> point_;
  std::vector<std::int64_t> stack_;
  std::vector<std::int64_t> last_seen_from_ = std::vector<std::int64_t>(max_value, -1);
};

}  // namespace

void NaturalTable::locate(std::int64_t cell, std::vector<std::int64_t>& point) const {
  point.resize(extents.size());
  for (std::size_t i = extents.size(); i-- > 0; cell /= extents[i]) point[i] = cell % extents[i];
}

std::vector<std::int64_t> even_box(const check::NaturalGame& game, std::int64_t cells,
                                   std::int64_t longest, const std::vector<std::int64_t>& wanted) {
  std::vector<std::int64_t> limits;
  limits.reserve(wanted.size());
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    limits.push_back(std::min(longest, range_size(game, i)));
  }
  std::vector<std::int64_t> box;
  for (std::int64_t side = 1; side <= longest; side += 1 + side / 64) {
    std::vector<std::int64_t> larger;
    double volume = 1;
    for (std::size_t i = 0; i < wanted.size(); ++i) {
      larger.push_back(std::min(limits[i], std::max(side, wanted[i])));
      volume *= static_cast<double>(larger.back());
    }
    if (volume > static_cast<double>(cells)) break;
    box = std::move(larger);
  }
  return box;
}

NaturalTable without_endings(const NaturalTable& table, const check::NaturalGame& game,
                             Budget& budget) {
  NaturalTable open{table.value, table.extents, table.is_whole};
  open.memory = std::make_unique<Reservation>(
      budget, "a table to guess from", static_cast<double>(table.cells.size()) * sizeof(Cell));
  open.cells = table.cells;
  std::vector<Run> runs;
  for (const check::IntegerSet& ending : game.linear().endings) {
    for (const check::NaturalPiece& piece : game.convert(ending, budget))
      BoxScanner(piece, {}, game.state_variables(), table.extents).scan({}, runs, budget);
  }
  for (const Run& run : runs) {
    budget.tick(run.count);
    for (std::int64_t i = 0; i < run.count; ++i)
      open.cells[run.first + i * run.stride] = NaturalTable::unknown;
  }
  return open;
}

NaturalTable solve_table(const check::NaturalGame& game, check::Value value,
                         const std::vector<std::int64_t>& extents, std::int64_t steps,
                         Budget& budget) {
  NaturalTable table{value, extents};
  std::int64_t size = 1;
  for (std::size_t i = 0; i < extents.size(); ++i) {
    table.is_whole.push_back(extents[i] >= range_size(game, i));
    size *= extents[i];
  }
  table.memory = std::make_unique<Reservation>(budget, "a table to guess from",
                                               static_cast<double>(size) * sizeof(Cell));
  table.cells.assign(size, NaturalTable::out_of_range);
  try {
    Solver(game, table, budget).run(steps);
  } catch (const OutOfSteps&) {
    budget.check();
  }
  for (Cell& cell : table.cells) cell = std::max(cell, NaturalTable::unknown);
  return table;
}

}  // namespace whowins::discover
