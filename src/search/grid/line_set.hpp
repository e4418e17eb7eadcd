#pragma once

#include <algorithm>
#include <bit>
#include <utility>

#include "core/zeroed_array.hpp"
#include "search/grid/line_board.hpp"

namespace whowins::search {

/// The lines of one direction, seen from the row at hand: a run of bits, set where a line is taken.
/// It is a small value, so that a sweep can keep it in registers.
class RowOfLines {
 public:
  /// Not `std::uint64_t`, which the compiler must assume to overlap every `std::int64_t`.
  using Word = unsigned long long;
  static constexpr std::int64_t word_bits = 64;

  /// How the first line of a row follows from that of the row before.
  struct Drift {
    std::int64_t each_row;
    std::int64_t rows_in_a_step;
    std::int64_t each_step;  // Part of `each_row` if a step is one row.
  };

  RowOfLines() = default;
  RowOfLines(Word* taken, std::uint32_t* full_runs, const Drift& drift)
      : taken_(taken), full_runs_(full_runs), drift_(drift) {}

  void start_at(std::int64_t line) {
    row_start_ = line;
    phase_ = 0;
  }
  void next_row() {
    row_start_ += drift_.each_row;
    if (drift_.rows_in_a_step == 1 || ++phase_ < drift_.rows_in_a_step) return;
    phase_ = 0;
    row_start_ += drift_.each_step;
  }

  void take(std::int64_t place) {
    const std::int64_t line = row_start_ + place;
    taken_[line >> 6] |= Word{1} << (line & 63);
    if (taken_[line >> 6] == ~Word{0}) full_runs_[line >> 6] = 1;
    if (line == stretch_end_) ++stretch_end_;
    if (line == stretch_start_ - 1) --stretch_start_;
  }

  [[nodiscard]] bool is_taken(std::int64_t place) const {
    return (taken_[(row_start_ + place) >> 6] >> ((row_start_ + place) & 63) & 1) != 0;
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
      if (!is_taken(line - row_start_)) return line - row_start_;
    } else if (!is_taken(place)) {
      return place;
    } else {
      stretch_start_ = line;
    }
    const Word free = ~taken_[line >> 6] >> (line & 63);
    stretch_end_ = free != 0 ? line + std::countr_zero(free)
                             : first_free_from(line / word_bits + 1, taken_, full_runs_);
    return stretch_end_ - row_start_;
  }

 private:
  static std::int64_t first_free_from(std::int64_t start, const Word* taken,
                                      std::uint32_t* full_runs) {
    std::int64_t word = start;
    while (full_runs[word] != 0) word += full_runs[word];
    for (std::int64_t at = start; at < word;)
      at += std::exchange(full_runs[at], static_cast<std::uint32_t>(word - at));
    return word * word_bits + std::countr_one(taken[word]);
  }

  Word* taken_ = nullptr;
  std::uint32_t* full_runs_ = nullptr;  // So many words from this one on are known to be full.
  Drift drift_{};
  std::int64_t row_start_ = 0;
  std::int64_t phase_ = 0;
  // The taken lines last skipped. The next row usually skips the same ones.
  std::int64_t stretch_start_ = 0;
  std::int64_t stretch_end_ = 0;
};

/// The lines of one direction that crosses the rows of a `LineBoard`. A line is numbered by its
/// point whose leading coordinate is below one step.
class LineSet {
 public:
  using Vector = shape::Rays::Vector;
  /// So many words past any line may be read.
  static constexpr std::size_t spare_words = 16;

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
        taken_(count_ / RowOfLines::word_bits + spare_words),
        full_runs_(count_ / RowOfLines::word_bits + spare_words) {
    std::int64_t stride = 1;
    for (std::size_t axis = far.size(); axis-- > 0; stride *= width(direction, far, axis)) {
      strides_[axis] = stride;
      along_ += direction[axis] * stride;
      if (axis <= lead_) continue;
      origin_ +=
          far[lead_] / direction[lead_] * std::max<std::int64_t>(direction[axis], 0) * stride;
    }
  }

  [[nodiscard]] const Vector& direction() const { return direction_; }
  [[nodiscard]] std::size_t size() const { return count_; }
  /// How many steps the cell is from its line's first point.
  [[nodiscard]] std::int64_t steps_to(const kernel::Words& cell) const {
    return direction_[lead_] == 1 ? cell[lead_] : cell[lead_] / direction_[lead_];
  }
  [[nodiscard]] std::int64_t line_through(const kernel::Words& cell) const {
    std::int64_t line = origin_ - steps_to(cell) * along_;
    for (std::size_t axis = 0; axis < strides_.size(); ++axis) line += cell[axis] * strides_[axis];
    return line;
  }

  RowOfLines view() {
    const std::size_t across = strides_.size() - 2;
    const std::int64_t step = lead_ == across ? direction_[lead_] : 1;
    const std::int64_t each_step = lead_ == across ? -along_ : 0;
    return {taken_.data(),
            full_runs_.data(),
            {strides_[across] + (step == 1 ? each_step : 0), step, each_step}};
  }

 private:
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
  ZeroedArray<RowOfLines::Word> taken_;
  ZeroedArray<std::uint32_t> full_runs_;
};

}  // namespace whowins::search
