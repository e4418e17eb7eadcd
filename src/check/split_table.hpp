#pragma once

#include <cstdint>
#include <vector>

#include "check/linear_game.hpp"
#include "check/periodic_table.hpp"
#include "check/split_lines.hpp"
#include "rules/evaluator.hpp"

namespace whowins::check {

/// The Grundy values of a game of one heap that moves cut up, worked out row by row from the least.
class SplitTable {
 public:
  using Value = std::uint16_t;

  /// Whether the game is of that kind, with the rows of `strip`.
  static bool fits(const LinearGame& game, const Strip& strip);
  /// For a game that fits. Hold a watch on its context.
  SplitTable(const LinearGame& game, const rules::Rules& rules, Budget& budget);

  /// What a mask is laid over: 4 times the value, plus 2 in an odd row, plus 1.
  static std::size_t key_of(std::size_t value, std::int64_t row) {
    return 4 * value + (row % 2 == 0 ? 1 : 3);
  }
  /// A row is *rare* if its key has an odd number of the mask's bits. No mask changes a value, but
  /// one that leaves few rows rare saves most of the work.
  void set_mask(std::int64_t mask);

  /// Adds a row. False if there is none, if its value is too large, or if a move from it leaves a
  /// part that is no smaller.
  [[nodiscard]] bool grow();
  [[nodiscard]] const std::vector<Value>& values() const { return values_; }

 private:
  using Run = SplitLines::Run;

  [[nodiscard]] bool is_odd(std::size_t key) const;
  [[nodiscard]] bool is_earlier(std::int64_t row) const {
    return 0 <= row && row < std::ssize(values_);
  }
  /// The value of row `total - a` is at index `a`.
  [[nodiscard]] const Value* partners(std::int64_t total) const {
    return reversed_.data() + (std::ssize(reversed_) - 1 - total);
  }
  bool mark_plain_moves();
  bool mark_listed_moves();
  bool gather_cuts();
  void mark_rare_parts(std::int64_t total, std::int64_t first, std::int64_t last);
  bool some_cut_gives(std::size_t value);
  void note_if_rare(std::int64_t row);
  void record(std::size_t value);

  Budget& budget_;
  Reservation memory_;
  rules::Evaluator evaluator_;
  Integer least_heap_;
  std::int64_t most_rows_;
  SplitLines plain_moves_;  // Their second part means nothing.
  SplitLines splits_;
  std::vector<const rules::MoveRule*> listed_;  // The statements that are not in those.

  std::vector<Value> values_;
  std::vector<Value> reversed_;  // From its end, so that both parts of a run go forward.
  std::size_t mask_ = 0;
  std::vector<std::int32_t> rare_rows_;
  std::vector<Value> rare_values_;

  // For the row at hand.
  std::vector<Run> runs_;
  /// By value, up to a power of two above every xor. A char could alias the pointers.
  std::vector<char8_t> seen_ = std::vector<char8_t>(2);
};

}  // namespace whowins::check
