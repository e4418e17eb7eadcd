#pragma once

#include "kernel/compiler.hpp"
#include "shape/slide.hpp"

namespace whowins::kernel {

/// Writes the code that finds the best choice of a sliding move in constant time, on average over a
/// row of cells. A queue holds the choices that no later one beats, so its first is the best.
class BestInWindow {
 public:
  /// Writes what the choice at hand is worth, or a jump to the label if it is no move.
  using Weigh = FunctionRef<Operand(Label)>;

  /// The window holds at most `longest` choices. With none, its start must be fixed along a row.
  BestInWindow(Compiler& out, const shape::Slide& slide, std::optional<std::int64_t> longest);

  /// The best worth, with the slide's own gain, or a jump to `no_move`. `row` is above 0, and
  /// changes when any other coordinate than the running one does.
  Operand write(Operand row, Weigh weigh, Label no_move);

 private:
  void resume(Operand row, Operand first, Operand end);
  void drop_before(Operand first);
  void add(Operand choice, Operand worth, Label done);
  Operand entry(std::int64_t column, Operand count);
  Operand load(std::int64_t address);

  Compiler& out_;
  const shape::Slide& slide_;
  bool fixed_start_;
  std::int64_t room_;  // A power of two.
  // Addresses. The queue is kept in memory, since the program is left between cells.
  std::int64_t choices_ = out_.allocate(room_);
  std::int64_t worths_ = out_.allocate(room_);
  std::int64_t kept_row_ = out_.allocate(1);  // 0 while the rest is not to be trusted.
  std::int64_t kept_first_ = out_.allocate(1);
  std::int64_t kept_end_ = out_.allocate(1);
  std::int64_t kept_head_ = out_.allocate(1);
  std::int64_t kept_tail_ = out_.allocate(1);
  Operand unseen_;  // The first choice that has not been weighed.
  Operand head_;
  Operand tail_;
};

}  // namespace whowins::kernel
