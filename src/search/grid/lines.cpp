// Lines. When each move is any multiple of a direction, a position loses exactly when no earlier
// losing position shares a line with it, or lies one jump away. So sweep the board row by row, with
// one bit for each line of each direction. The lines through a row are a run of those bits, so the
// row's first free cell is found a word at a time, and a union-find over full words skips the long
// stretches. The cost is about that of the rows and the losing positions, not of the cells.
// Tested in tests/search/engines_test.cpp.
#include <algorithm>
#include <bit>
#include <cmath>
#include <deque>
#include <limits>
#include <span>

#include "core/vector_loop.hpp"
#include "core/zeroed_array.hpp"
#include "rules/features.hpp"
#include "search/grid/ended_cells.hpp"
#include "search/grid/line_board.hpp"
#include "search/grid/line_set.hpp"
#include "search/searcher.hpp"
#include "shape/obstacle.hpp"

namespace whowins::search {
namespace {

using Vector = shape::Rays::Vector;
using kernel::Words;
using LineWord = RowOfLines::Word;

constexpr std::int64_t word_bits = RowOfLines::word_bits;
constexpr std::int64_t block_words = 8;
constexpr std::uint32_t no_loser = std::numeric_limits<std::uint32_t>::max();
constexpr double most_items = no_loser;

/// A block of cells at once, for short rows on which no direction has long taken stretches.
WHOWINS_VECTOR_LOOP std::int64_t first_free_in_block(std::span<const RowOfLines> sets,
                                                     std::int64_t place) {
  std::array<LineWord, block_words> taken{};
  for (const RowOfLines& lines : sets) lines.add_taken<block_words>(place, taken.data());
  unsigned open = 1U << block_words;
  for (std::size_t i = 0; i < block_words; ++i) open |= (taken[i] != ~LineWord{0} ? 1U : 0U) << i;
  const auto word = static_cast<std::size_t>(std::countr_zero(open));
  return place + static_cast<std::int64_t>(word) * word_bits +
         (word < block_words ? std::countr_one(taken[word]) : 0);
}

/// A pair is spelt out, so that it can stay in registers.
void each(std::array<RowOfLines, 2>& views, const auto& visit) {
  visit(views[0]);
  visit(views[1]);
}
void each(std::vector<RowOfLines>& views, const auto& visit) {
  for (RowOfLines& lines : views) visit(lines);
}

class Lines : public Searcher {
 public:
  Lines(const Problem& problem, Budget& budget)
      : Searcher(problem.rules, budget),
        board_(rules_, problem.hull, budget),
        last_(rules_.coordinates.size() - 1),
        rows_(Vector(last_), Vector(board_.far().begin(), board_.far().end() - 1)),
        memory_(budget, "a sweep of the board") {
    measure();
    forecast_ = plan::Forecast::exactly(steps_for_a_row() * static_cast<double>(rows_.volume()));
  }

  State advance() override {
    if (row_ == 0) begin();
    // A queen's two directions across the rows are by far the most common, and repay unrolling.
    if (has_short_rows()) {
      sweep<true>(views_);
    } else if (views_.size() == 2) {
      const std::array pair{views_[0], views_[1]};
      is_plain_ ? sweep<false, true>(pair) : sweep<false>(pair);
    } else {
      sweep<false>(views_);
    }
    forecast_ = pace_.after(row_, budget_);
    return row_ < rows_.volume() ? State::paused : State::done;
  }

  Verdict verdict(const Position& position) override {
    const auto cell = board_.cell_of(position);
    if (!cell || !board_.holds_all_play_from(*cell)) return {};
    return {is_lost(*cell) ? Outcome::lose : Outcome::win};
  }

  bool for_each_lost(const Window& window, FunctionRef<void(const Position&)> visit) override {
    Position position(last_ + 1);
    for_each_lost_cell(window, [&](const Words& cell) {
      board_.write_position(cell, position);
      visit(position);
    });
    return true;
  }

  std::optional<Integer> count(const Window& window, Outcome outcome) override {
    if (outcome == Outcome::draw) return 0;
    std::int64_t lost = 0;
    for_each_lost_cell(window, [&](const Words&) { ++lost; });
    return outcome == Outcome::lose ? lost : window.volume() - lost;
  }

 protected:
  bool for_each_move_to(const Position& from, const Goal& goal, rules::MoveVisitor visit) override {
    if (goal.outcome != Outcome::lose) return Solution::for_each_move_to(from, goal, visit);
    const Words cell = board_.cell_of(from).value();
    const auto stops_at = [&](const Vector& vector, std::int64_t steps) {
      const Words target = step_back(cell, vector, steps);
      if (steps < 1 || !is_lost(target)) return false;
      Parts move{Position(last_ + 1)};
      board_.write_position(target, move[0]);
      return visit(move) == Next::stop;
    };
    for (const Vector& direction : along_rows_) {
      for (const std::uint32_t place : losers_in(rows_.index_of(cell.data()))) {
        const std::int64_t gap = cell[last_] - place;
        if (gap % direction[last_] == 0 && stops_at(direction, gap / direction[last_])) return true;
      }
    }
    for (const Vector& jump : board_.rays().jumps) {
      if (stops_at(jump, 1)) return true;
    }
    for (std::size_t i = 0; i < line_sets_.size(); ++i) {
      const LineSet& lines = line_sets_[i];
      const std::int64_t first = first_losers(i)[lines.line_through(cell)];
      if (first != 0 && stops_at(lines.direction(), lines.steps_to(cell) - (first - 1)))
        return true;
    }
    // Only an ending can put a second losing position on a line.
    return ended_.empty() || Solution::for_each_move_to(from, goal, visit);
  }

 private:
  struct Ended {
    std::int64_t row;
    std::int64_t place;
    bool is_lost;
    auto operator<=>(const Ended&) const = default;
  };

  [[nodiscard]] bool has_short_rows() const { return board_.far()[last_] < 1 << 13; }
  [[nodiscard]] double steps_for_a_row() const {
    const auto directions = static_cast<double>(board_.rays().directions.size());
    return directions * (has_short_rows() ? 6 : is_plain_ && directions <= 3 ? 1.4 : 4);
  }

  /// A line has at most one losing position.
  void measure() {
    const Vector& far = board_.far();
    const auto rows = static_cast<double>(rows_.volume());
    most_losers_ = rows * static_cast<double>(far[last_] + 1);
    double most_lines = 0;
    bool has_unit_step = false;
    for (const Vector& direction : board_.rays().directions) {
      const double lines = LineSet::count(direction, far);
      most_losers_ = std::min(most_losers_, lines);
      most_lines = std::max(most_lines, lines);
      has_unit_step |= leading_axis(direction) == last_ && direction[last_] == 1;
      bytes_ +=
          leading_axis(direction) == last_ ? 4 * static_cast<double>(direction[last_]) : lines / 5;
    }
    is_plain_ =
        has_unit_step && rules_.endings.empty() && !rules_.misere && board_.rays().jumps.empty();
    if (is_plain_) most_losers_ = rows;
    bytes_ += sizeof(std::uint32_t) * ((is_plain_ ? 0 : rows) + most_losers_);
    const Reservation must_fit(budget_, "a sweep of the board", bytes_);
    if (std::max({rows, most_losers_, most_lines / word_bits}) > most_items / 2) {
      throw TooLarge("the board has too many lines to sweep; ask about a smaller case");
    }
  }

  void begin() {
    for (const EndedCell& ended : ended_cells(rules_, board_.window(), budget_)) {
      const Words cell = *board_.cell_of(ended.position);
      ended_.push_back({rows_.index_of(cell.data()), cell[last_], ended.outcome == Outcome::lose});
    }
    std::sort(ended_.begin(), ended_.end());
    ended_.erase(std::unique(ended_.begin(), ended_.end()), ended_.end());
    memory_.resize(bytes_);
    if (!is_plain_)
      row_starts_ = ZeroedArray<std::uint32_t>(static_cast<std::size_t>(rows_.volume()) + 1);
    places_ = ZeroedArray<std::uint32_t>(static_cast<std::size_t>(most_losers_) + ended_.size());
    for (const Vector& direction : board_.rays().directions) {
      if (leading_axis(direction) == last_) {
        along_rows_.push_back(direction);
        last_rows_.emplace_back(static_cast<std::size_t>(direction[last_]));
      } else {
        views_.push_back(line_sets_.emplace_back(direction, board_.far()).view());
      }
    }
    first_losers_.resize(line_sets_.size());
    pace_ = {rows_.volume(), budget_};
  }

  template <bool rows_are_short, bool is_known_plain = false, typename Views>
  [[gnu::noinline, gnu::flatten]] void sweep(const Views& start) {
    Views views = start;
    const std::int64_t rows_at_a_time = rows_are_short ? 8 : 64;
    const auto steps = rows_at_a_time * static_cast<std::int64_t>(steps_for_a_row());
    const std::int64_t row_count = rows_.volume();
    const std::int64_t last_place = board_.far()[last_];
    const std::int64_t last_across = board_.far()[last_ - 1];
    const std::uint32_t most_in_a_row = most_losers_in_a_row();
    const bool has_other_wins = rules_.misere || !board_.rays().jumps.empty() ||
                                (most_in_a_row > 1 && !along_rows_.empty());
    std::uint32_t* row_starts = row_starts_.data();
    std::uint32_t* places = places_.data();
    auto ended = std::ranges::lower_bound(ended_, row_, {}, &Ended::row);
    std::uint32_t loser_count = is_plain_ ? 0 : row_starts[row_];
    std::int64_t row = row_;
    std::int64_t across = (row + last_across) % (last_across + 1);  // That of the row before.
    Words cell{};
    rows_.position_at(row, cell.data());
    for (; row < row_count; ++row) {
      if (row % rows_at_a_time == 0) {
        if (row > row_ && budget_.turn_is_over()) break;
        budget_.tick(steps);
      }
      if (across++ < last_across) {
        each(views, [](RowOfLines& lines) { lines.next_row(); });
      } else {
        across = cell[last_] = 0;
        rows_.position_at(row, cell.data());
        auto set = line_sets_.begin();
        each(views, [&](RowOfLines& lines) { lines.start_at(set++->line_through(cell)); });
      }
      if (is_known_plain || is_plain_) {
        const std::int64_t place = next_free<rows_are_short>(views, 0, last_place);
        places[row] = place > last_place ? no_loser : static_cast<std::uint32_t>(place);
        if (place > last_place) continue;
        each(views, [&](RowOfLines& lines) { lines.take(place); });
        continue;
      }
      const std::uint32_t first_loser = row_starts[row + 1] = loser_count;
      for (std::int64_t place = 0;; ++place) {
        const bool has_ended_cell = ended != ended_.end() && ended->row == row;
        const std::int64_t end = has_ended_cell ? ended->place - 1 : last_place;
        const bool is_full = loser_count - first_loser >= most_in_a_row;
        place = is_full ? end + 1 : next_free<rows_are_short>(views, place, end);
        if (place > end) {
          if (!has_ended_cell) break;
          place = ended->place;
          if (!(ended++)->is_lost) continue;
        } else if (has_other_wins) {
          cell[last_ - 1] = across;
          cell[last_] = place;
          budget_.tick();
          if (wins_otherwise(cell, row)) continue;
        } else if (most_in_a_row > 1) {
          budget_.tick();
        }
        places[loser_count] = static_cast<std::uint32_t>(place);
        row_starts[row + 1] = ++loser_count;
        each(views, [&](RowOfLines& lines) { lines.take(place); });
        for (std::size_t i = 0; most_in_a_row > 1 && i < along_rows_.size(); ++i)
          last_row_on_line(i, place) = static_cast<std::uint32_t>(row + 1);
      }
    }
    row_ = row;
    auto kept = views_.begin();
    each(views, [&](const RowOfLines& lines) { *kept++ = lines; });
  }

  /// So many losers leave no other cell of their row free. But for those that an ending makes, they
  /// lie on different lines along it.
  [[nodiscard]] std::uint32_t most_losers_in_a_row() const {
    std::uint32_t most = std::numeric_limits<std::uint32_t>::max();
    for (const Vector& direction : along_rows_) {
      if (direction[last_] == 1 || ended_.empty())
        most = std::min(most, static_cast<std::uint32_t>(direction[last_]));
    }
    return most;
  }

  /// The first place that is on no taken line; past `end` if there is none.
  template <bool rows_are_short, typename Views>
  std::int64_t next_free(Views& views, std::int64_t place, std::int64_t end) {
    while (place <= end) {
      if constexpr (rows_are_short) {
        const std::int64_t past_block = place + block_words * word_bits;
        place = first_free_in_block(views, place);
        if (place < past_block) break;
      } else {
        each(views, [&](RowOfLines& lines) {
          if (place <= end) place = lines.skip_taken(place);
        });
        if (place > end) break;
        bool is_taken = false;
        each(views, [&](const RowOfLines& lines) { is_taken |= lines.is_taken(place); });
        if (!is_taken) break;
        LineWord taken = 0;
        each(views, [&](const RowOfLines& lines) { lines.add_taken<1>(place, &taken); });
        place += std::countr_one(taken);
        if (taken != ~LineWord{0}) break;
        budget_.tick(std::ssize(views));
      }
    }
    return place;
  }

  /// One more than the last row that had a loser on this place's line along the rows.
  [[nodiscard]] std::uint32_t& last_row_on_line(std::size_t direction, std::int64_t place) const {
    const std::int64_t step = along_rows_[direction][last_];
    return last_rows_[direction][step == 1 ? 0 : place % step];
  }

  /// For a cell whose lines across the rows are all free.
  [[nodiscard]] bool wins_otherwise(const Words& cell, std::int64_t row) const {
    for (std::size_t i = 0; i < along_rows_.size(); ++i) {
      if (last_row_on_line(i, cell[last_]) == row + 1) return true;
    }
    for (const Vector& jump : board_.rays().jumps) {
      if (is_lost(step_back(cell, jump, 1))) return true;
    }
    return rules_.misere && !board_.has_move(cell);
  }

  [[nodiscard]] std::span<const std::uint32_t> losers_in(std::int64_t row) const {
    if (is_plain_) return {&places_[row], places_[row] == no_loser ? 0U : 1U};
    return {&places_[row_starts_[row]], &places_[row_starts_[row + 1]]};
  }

  [[nodiscard]] Words step_back(const Words& cell, const Vector& vector, std::int64_t steps) const {
    Words target;
    for (std::size_t axis = 0; axis <= last_; ++axis)
      target[axis] = cell[axis] - steps * vector[axis];
    return target;
  }

  [[nodiscard]] bool is_lost(const Words& cell) const {
    const std::int64_t row = rows_.index_of(cell.data());
    if (row == Box::outside) return false;
    const auto losers = losers_in(row);
    return losers.size() == 1 ? losers[0] == cell[last_]
                              : std::binary_search(losers.begin(), losers.end(), cell[last_]);
  }

  template <typename Visit>
  void for_each_lost_cell(const Window& wanted, const Visit& visit) {
    Window window = board_.window();
    for (std::size_t i = 0; i <= last_; ++i) {
      window.lowest[i] = std::max(window.lowest[i], wanted.lowest[i]);
      window.highest[i] = std::min(window.highest[i], wanted.highest[i]);
    }
    if (window.volume() == 0) return;
    const Words a = board_.cell_of(window.lowest).value();
    const Words b = board_.cell_of(window.highest).value();
    Vector lowest;
    Vector highest;
    for (std::size_t axis = 0; axis < last_; ++axis) {
      lowest.push_back(std::min(a[axis], b[axis]));
      highest.push_back(std::max(a[axis], b[axis]));
    }
    const auto [first, final] = std::minmax(a[last_], b[last_]);
    Words cell{};
    std::copy(lowest.begin(), lowest.end(), cell.begin());
    const Box rows(lowest, highest);
    do {
      budget_.tick();
      for (const std::uint32_t place : losers_in(rows_.index_of(cell.data()))) {
        cell[last_] = place;
        if (first <= place && place <= final) visit(cell);
      }
    } while (rows.advance(cell.data()));
  }

  /// For each line, one more than the steps to its first losing position, or 0. Made on first use.
  const ZeroedArray<std::uint32_t>& first_losers(std::size_t set) {
    if (first_losers_[set]) return *first_losers_[set];
    const LineSet& lines = line_sets_[set];
    memory_.resize(bytes_ += static_cast<double>(lines.size() * sizeof(std::uint32_t)));
    auto first = std::make_unique<ZeroedArray<std::uint32_t>>(lines.size());
    for_each_lost_cell(board_.window(), [&](const Words& cell) {
      std::uint32_t& entry = (*first)[lines.line_through(cell)];
      if (entry == 0) entry = static_cast<std::uint32_t>(lines.steps_to(cell) + 1);
    });
    return *(first_losers_[set] = std::move(first));
  }

  LineBoard board_;
  std::size_t last_;  // The axis along the rows.
  Box rows_;
  Reservation memory_;
  bool is_plain_ = false;  // A row's first free cell is its only loser.
  double bytes_ = 0;
  double most_losers_ = 0;
  std::int64_t row_ = 0;  // The next to sweep.
  std::vector<RowOfLines> views_;
  plan::Pace pace_;
  std::deque<LineSet> line_sets_;
  std::vector<Vector> along_rows_;
  std::deque<ZeroedArray<std::uint32_t>> last_rows_;
  std::vector<Ended> ended_;
  // The losing positions: each row's run of `places_`, or in a plain game its one item.
  ZeroedArray<std::uint32_t> row_starts_;
  ZeroedArray<std::uint32_t> places_;
  std::vector<std::unique_ptr<ZeroedArray<std::uint32_t>>> first_losers_;
};

}  // namespace

std::unique_ptr<Searcher> start_lines(const Problem& problem, Budget& budget) {
  problem.require_only_outcomes();
  rules::Rules moves = problem.rules;  // Only its endings may work with lists.
  moves.endings.clear();
  if (const auto feature = unread_feature(moves, {})) throw plan::Declined(*feature);
  return std::make_unique<Lines>(problem, budget);
}

}  // namespace whowins::search
