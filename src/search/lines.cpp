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
#include <utility>

#include "core/zeroed_array.hpp"
#include "search/fast_engines.hpp"
#include "search/line_board.hpp"
#include "search/region.hpp"
#include "shape/obstacle.hpp"

namespace whowins::search {
namespace {

using Vector = shape::Rays::Vector;
using kernel::Words;
using Word = std::uint64_t;

constexpr std::int64_t word_bits = 64;
constexpr std::int64_t block_words = 8;
constexpr double most_items = std::numeric_limits<std::uint32_t>::max();

std::size_t leading_axis(const Vector& vector) {
  return static_cast<std::size_t>(
      std::find_if(vector.begin(), vector.end(), [](std::int64_t step) { return step != 0; }) -
      vector.begin());
}

/// The lines of one direction that crosses the rows. A line is numbered by its point whose leading
/// coordinate is below one step.
class LineSet {
 public:
  static double count(const Vector& direction, const Vector& far) {
    double lines = 1;
    for (std::size_t axis = 0; axis < far.size(); ++axis)
      lines *= static_cast<double>(width(direction, far, axis));
    return lines;
  }

  LineSet(const Vector& direction, const Vector& far)
      : direction_(direction),
        lead_(leading_axis(direction)),
        count_(static_cast<std::size_t>(count(direction, far))),
        strides_(far.size()),
        taken_(count_ / word_bits + 2 * block_words),
        full_run_(count_ / word_bits + 2 * block_words) {
    std::int64_t stride = 1;
    for (std::size_t axis = far.size(); axis-- > 0; stride *= width(direction, far, axis)) {
      strides_[axis] = stride;
      along_ += direction[axis] * stride;
      if (axis > lead_)
        origin_ +=
            far[lead_] / direction[lead_] * std::max<std::int64_t>(direction[axis], 0) * stride;
    }
  }

  [[nodiscard]] const Vector& direction() const { return direction_; }
  [[nodiscard]] std::size_t size() const { return count_; }
  /// How many steps the cell is from its line's first point.
  [[nodiscard]] std::int64_t steps_to(const Words& cell) const {
    return direction_[lead_] == 1 ? cell[lead_] : cell[lead_] / direction_[lead_];
  }
  [[nodiscard]] std::int64_t line_through(const Words& cell) const {
    std::int64_t line = origin_ - steps_to(cell) * along_;
    for (std::size_t axis = 0; axis < strides_.size(); ++axis) line += cell[axis] * strides_[axis];
    return line;
  }

  /// Moves to the row that starts at `cell`. With `is_next`, that is one on from the last.
  void enter_row(const Words& cell, bool is_next) {
    const std::size_t across = strides_.size() - 2;
    if (!is_next) {
      row_start_ = line_through(cell);
      phase_ = 0;
      return;
    }
    row_start_ += strides_[across];
    if (lead_ == across && ++phase_ == direction_[lead_]) {
      phase_ = 0;
      row_start_ -= along_;
    }
  }

  void take(std::int64_t place) {
    const std::int64_t line = row_start_ + place;
    taken_[line >> 6] |= Word{1} << (line & 63);
    if (taken_[line >> 6] == ~Word{0}) full_run_[line >> 6] = 1;
  }

  /// Whether each of `count` words of cells from `place` on is on a taken line.
  template <std::int64_t count>
  void add_taken(std::int64_t place, Word* cells) const {
    const Word* words = &taken_[(row_start_ + place) >> 6];
    const std::int64_t shift = (row_start_ + place) & 63;
    for (std::int64_t i = 0; i < count; ++i)
      cells[i] |= words[i] >> shift | words[i + 1] << 1 << (63 - shift);
  }

  /// The first place from `place` on whose line is free.
  std::int64_t skip_taken(std::int64_t place) {
    std::int64_t line = row_start_ + place;
    if (stretch_start_ <= line && line <= stretch_end_) {
      line = stretch_end_;
    } else if ((taken_[line >> 6] >> (line & 63) & 1) == 0) {
      return place;
    } else {
      stretch_start_ = line;
    }
    const Word free = ~taken_[line >> 6] >> (line & 63);
    stretch_end_ =
        free != 0 ? line + std::countr_zero(free) : first_free_from_word(line / word_bits + 1);
    return stretch_end_ - row_start_;
  }

 private:
  std::int64_t first_free_from_word(std::int64_t start) {
    std::int64_t word = start;
    while (full_run_[word] != 0) word += full_run_[word];
    for (std::int64_t at = start; at < word;)
      at += std::exchange(full_run_[at], static_cast<std::uint32_t>(word - at));
    return word * word_bits + std::countr_one(taken_[word]);
  }

  static std::int64_t width(const Vector& direction, const Vector& far, std::size_t axis) {
    const std::size_t lead = leading_axis(direction);
    if (axis == lead) return std::min(direction[lead], far[lead] + 1);
    return far[axis] + 1 + far[lead] / direction[lead] * std::abs(direction[axis]);
  }

  Vector direction_;
  std::size_t lead_;
  std::size_t count_;
  Vector strides_;
  std::int64_t origin_ = 0;
  std::int64_t along_ = 0;
  ZeroedArray<Word> taken_;
  ZeroedArray<std::uint32_t> full_run_;  // So many words from this one on are known to be full.
  std::int64_t row_start_ = 0;
  std::int64_t phase_ = 0;
  // The taken lines last skipped. The next row usually skips the same ones.
  std::int64_t stretch_start_ = 0;
  std::int64_t stretch_end_ = 0;
};

/// A block of cells at once, for short rows on which no direction has long taken stretches.
WHOWINS_VECTOR_LOOP std::int64_t first_free_in_block(const std::vector<LineSet*>& sets,
                                                     std::int64_t place) {
  std::array<Word, block_words> taken{};
  for (const LineSet* lines : sets) lines->add_taken<block_words>(place, taken.data());
  unsigned open = 1U << block_words;
  for (std::size_t i = 0; i < block_words; ++i) open |= (taken[i] != ~Word{0} ? 1U : 0U) << i;
  const auto word = static_cast<std::size_t>(std::countr_zero(open));
  return place + static_cast<std::int64_t>(word) * word_bits +
         (word < block_words ? std::countr_one(taken[word]) : 0);
}

class Lines : public Solution {
 public:
  Lines(const rules::Rules& rules, const Request& request, Budget& budget)
      : Solution(rules, budget),
        board_(rules, request.hull(), budget),
        last_(rules.coordinates.size() - 1),
        rows_(Vector(last_), Vector(board_.far().begin(), board_.far().end() - 1)),
        memory_(budget, "a sweep of the board") {
    const double most_losers = plan();
    budget_.expect(steps_for_a_row() * static_cast<double>(rows_.volume()));
    for (const EndedCell& ended : ended_cells(rules, board_.window(), budget_)) {
      const Words cell = *board_.cell_of(ended.position);
      ended_.push_back({rows_.index_of(cell.data()), cell[last_], ended.outcome == Outcome::lose});
    }
    std::sort(ended_.begin(), ended_.end());
    ended_.erase(std::unique(ended_.begin(), ended_.end()), ended_.end());
    row_starts_.emplace(static_cast<std::size_t>(rows_.volume()) + 1);
    places_.emplace(static_cast<std::size_t>(most_losers) + ended_.size());
    sweep();
  }

  Verdict verdict(const Position& position) override {
    const auto cell = board_.cell_of(position);
    return {!cell ? Outcome::unknown : is_lost(*cell) ? Outcome::lose : Outcome::win};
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
    std::int64_t lost = 0;
    for_each_lost_cell(window, [&](const Words&) { ++lost; });
    return outcome == Outcome::lose ? lost : outcome == Outcome::win ? window.volume() - lost : 0;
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

  [[nodiscard]] double steps_for_a_row() const {
    return 5 * static_cast<double>(board_.rays().directions.size());
  }

  /// Reserves the memory, and returns a bound on the losing positions: a line has at most one.
  double plan() {
    const Vector& far = board_.far();
    const auto rows = static_cast<double>(rows_.volume());
    double most_losers = rows * static_cast<double>(far[last_] + 1);
    double most_lines = 0;
    for (const Vector& direction : board_.rays().directions) {
      const double lines = LineSet::count(direction, far);
      most_losers = std::min(most_losers, lines);
      most_lines = std::max(most_lines, lines);
      if (leading_axis(direction) != last_) bytes_ += lines / 5;
    }
    memory_.resize(bytes_ += sizeof(std::uint32_t) * (rows + most_losers));
    if (std::max({rows, most_losers, most_lines / word_bits}) > most_items / 2) {
      throw OutOfMemory("the board has too many lines to sweep; ask about a smaller case");
    }
    for (const Vector& direction : board_.rays().directions) {
      if (leading_axis(direction) == last_) {
        along_rows_.push_back(direction);
      } else {
        crossing_.push_back(&line_sets_.emplace_back(direction, far));
      }
    }
    first_losers_.resize(line_sets_.size());
    return most_losers;
  }

  void sweep() {
    auto ended = ended_.begin();
    constexpr std::int64_t rows_at_a_time = 64;
    const auto steps = rows_at_a_time * static_cast<std::int64_t>(steps_for_a_row());
    Words cell{};
    for (std::int64_t row = 0; row < rows_.volume(); ++row, rows_.advance(cell.data())) {
      if (row % rows_at_a_time == 0) {
        budget_.set_progress(static_cast<std::uint64_t>(row),
                             static_cast<std::uint64_t>(rows_.volume()));
        budget_.tick(steps);
      }
      cell[last_] = 0;
      for (LineSet* lines : crossing_) lines->enter_row(cell, cell[last_ - 1] != 0);
      (*row_starts_)[row + 1] = loser_count_;
      row_is_taken_ = false;
      std::int64_t place = 0;
      for (; ended != ended_.end() && ended->row == row; ++ended) {
        sweep_row(cell, row, place, ended->place - 1);
        if (ended->is_lost) add_loser(row, ended->place);
        place = ended->place + 1;
      }
      sweep_row(cell, row, place, board_.far()[last_]);
    }
  }

  void sweep_row(Words& cell, std::int64_t row, std::int64_t place, std::int64_t end) {
    for (; !row_is_taken_ && (place = next_free(place, end)) <= end; ++place) {
      cell[last_] = place;
      budget_.tick();
      if (!wins_otherwise(cell, row)) add_loser(row, place);
    }
  }

  /// The first place that is on no taken line; past `end` if there is none.
  std::int64_t next_free(std::int64_t place, std::int64_t end) {
    constexpr std::int64_t short_row = 1 << 13;
    while (place <= end) {
      const std::int64_t start = place;
      if (board_.far()[last_] < short_row) {
        place = first_free_in_block(crossing_, place);
        if (place < start + block_words * word_bits) break;
        continue;
      }
      for (LineSet* lines : crossing_) {
        place = lines->skip_taken(place);
        if (place > end) return place;
      }
      Word taken = 0;
      for (const LineSet* lines : crossing_) lines->add_taken<1>(place, &taken);
      if ((taken & 1) == 0) break;
      place += std::countr_one(taken);
      if (taken != ~Word{0}) break;
      budget_.tick(std::ssize(crossing_));
    }
    return place;
  }

  /// For a cell whose lines across the rows are all free.
  [[nodiscard]] bool wins_otherwise(const Words& cell, std::int64_t row) const {
    for (const std::uint32_t place : losers_in(row)) {
      if (along_rows_.empty()) break;
      for (const Vector& direction : along_rows_) {
        if ((cell[last_] - place) % direction[last_] == 0) return true;
      }
    }
    for (const Vector& jump : board_.rays().jumps) {
      if (is_lost(step_back(cell, jump, 1))) return true;
    }
    return rules_.misere && !board_.has_move(cell);
  }

  void add_loser(std::int64_t row, std::int64_t place) {
    (*places_)[loser_count_++] = static_cast<std::uint32_t>(place);
    (*row_starts_)[row + 1] = loser_count_;
    for (LineSet* lines : crossing_) lines->take(place);
    // Without endings, the losers of a row lie on different lines along it.
    for (const Vector& direction : along_rows_) {
      row_is_taken_ |= direction[last_] == 1 ||
                       (ended_.empty() && direction[last_] == std::ssize(losers_in(row)));
    }
  }

  [[nodiscard]] std::span<const std::uint32_t> losers_in(std::int64_t row) const {
    return {&(*places_)[(*row_starts_)[row]], &(*places_)[(*row_starts_)[row + 1]]};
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
  void for_each_lost_cell(const Window& window, const Visit& visit) {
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
  double bytes_ = 0;
  std::deque<LineSet> line_sets_;
  std::vector<LineSet*> crossing_;  // The same, in a form that is faster to walk.
  std::vector<Vector> along_rows_;
  std::vector<Ended> ended_;
  // The losing positions: each row's run of `places_`.
  std::optional<ZeroedArray<std::uint32_t>> row_starts_;
  std::optional<ZeroedArray<std::uint32_t>> places_;
  std::uint32_t loser_count_ = 0;
  bool row_is_taken_ = false;
  std::vector<std::unique_ptr<ZeroedArray<std::uint32_t>>> first_losers_;
};

}  // namespace

std::unique_ptr<Solution> solve_by_lines(const rules::Rules& rules, const Request& request,
                                         Budget& budget) {
  return std::make_unique<Lines>(rules, request, budget);
}

}  // namespace whowins::search
