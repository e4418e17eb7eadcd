#pragma once

#include <set>
#include <vector>

#include "core/box.hpp"

namespace whowins::kernel {

/// An order of the cells of a box: nested loops over its coordinates, each going up or down.
class SweepOrder {
 public:
  struct Axis {
    std::size_t coordinate;
    bool goes_up;
  };
  /// For each coordinate, the sign of what a move adds to it.
  using Trend = std::vector<int>;

  /// As near to the box's own order as puts the targets of such moves first. Where they allow both
  /// ways, or neither, it `goes_up` or not.
  SweepOrder(Box box, std::size_t width, std::set<Trend> moves, bool goes_up);

  [[nodiscard]] const Box& box() const { return box_; }
  /// The outermost loop's first.
  [[nodiscard]] const std::vector<Axis>& axes() const { return axes_; }

  void go_to_start(std::int64_t* position) const;
  /// False from the last cell.
  bool advance(std::int64_t* position) const;
  /// How many cells come before this one.
  [[nodiscard]] std::int64_t rank_of(const std::int64_t* position) const;

 private:
  Box box_;
  std::vector<Axis> axes_;
};

}  // namespace whowins::kernel
