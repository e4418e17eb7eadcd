#pragma once

#include <memory>

#include "kernel/kernels.hpp"
#include "kernel/sweep.hpp"
#include "search/searcher.hpp"

namespace whowins::search {

/// Finds one position's score by a sweep that keeps only its last few rows, where no move reaches
/// further back. A row is the cells that share a first coordinate. The table then stays in the
/// processor's cache, and most of its memory is never touched.
class RollingSweep {
 public:
  /// Null unless just one score is wanted, in the last row, and few of the rows are needed at once.
  static std::unique_ptr<RollingSweep> make(const Problem& problem, const kernel::SweepOrder& order,
                                            Budget& budget);
  /// `ring` is a power of two.
  RollingSweep(const Problem& problem, kernel::SweepOrder order, std::int64_t ring, Budget& budget);

  /// Fills some more cells. False once it has the score, or has met a cell that it cannot settle.
  bool advance();
  [[nodiscard]] std::int64_t cells_done() const { return done_; }
  [[nodiscard]] std::optional<Worth<std::int64_t>> result() const;

 private:
  [[nodiscard]] std::uint8_t* marks() const {
    return reinterpret_cast<std::uint8_t*>(&table_[2 * ring_]);
  }

  kernel::SweepOrder order_;
  kernel::Words goal_;
  kernel::Words position_{};
  std::int64_t done_ = 0;
  std::int64_t ring_;
  Reservation memory_;
  ZeroedArray<std::int32_t> table_;  // The scores, in halves, and then the marks.
  kernel::SweepKernel kernel_;
};

}  // namespace whowins::search
