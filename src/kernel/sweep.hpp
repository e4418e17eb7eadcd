#pragma once

#include <optional>

#include "core/box.hpp"
#include "kernel/machine.hpp"
#include "kernel/sweep_order.hpp"
#include "rules/rules.hpp"

namespace whowins::kernel {

/// The loop that one would write by hand for one game: it fills the cells of a table in order, and
/// stops at any that it cannot settle from the cells filled so far. A cell's mark is its `Outcome`.
class SweepKernel {
 public:
  /// What the table's numbers are. With `nothing`, a cell stops at its first winning move.
  enum class Counts : std::uint8_t { nothing, turns, grundy, score };

  static constexpr std::int64_t marks_in_a_word = 8;

  struct Plan {
    const Box& box;
    Machine::Table table;
    Counts counts;
    /// The cells to fill, which lie in `box`.
    const SweepOrder& order;
    /// Otherwise a cell may win by a later move while the targets of earlier ones are unsolved.
    bool keeps_order;
    /// If not 0, a power of two: the table has so many cells, which those of the box take in turn.
    /// Only for scores, with the first coordinate outermost. The marks lie just after the numbers,
    /// and tell only that a cell is solved. A word of them more than the moves reach must fit.
    std::int64_t ring = 0;
  };

  enum class Stop : std::uint8_t { stuck, paused, at_the_end };

  SweepKernel(const rules::Rules& rules, const Plan& plan, Budget& budget);

  /// Fills the cells that follow `position` in the window, and moves it to the one at which it
  /// stopped. It pauses, on a cell that it has dealt with, every few thousand cells.
  Stop run_after(std::int64_t* position);

 private:
  const Box& box_;
  Machine machine_;
};

}  // namespace whowins::kernel
