#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/function_ref.hpp"
#include "core/integer.hpp"

namespace whowins {

/// Every point between two corners, both included. In their order, the last coordinate changes
/// fastest.
template <typename Number>
struct BoxOf {
  using Point = std::vector<Number>;

  Point lowest;
  Point highest;

  [[nodiscard]] Number volume() const {
    Number cells = 1;
    for (std::size_t i = 0; i < lowest.size(); ++i)
      cells *= std::max<Number>(highest[i] - lowest[i] + 1, 0);
    return cells;
  }

  [[nodiscard]] bool contains(const Point& point) const {
    for (std::size_t i = 0; i < point.size(); ++i) {
      if (point[i] < lowest[i] || point[i] > highest[i]) return false;
    }
    return true;
  }

  /// Grows to hold `point` too.
  void include(const Point& point) {
    for (std::size_t i = 0; i < point.size(); ++i) {
      if (point[i] < lowest[i]) lowest[i] = point[i];
      if (point[i] > highest[i]) highest[i] = point[i];
    }
  }

  /// Moves to the next point, or from the last to the first; false in that case.
  bool advance(Number* point, bool goes_up = true) const {
    for (std::size_t i = lowest.size(); i-- > 0;) {
      if (goes_up ? point[i] < highest[i] : point[i] > lowest[i]) {
        point[i] += goes_up ? 1 : -1;
        return true;
      }
      point[i] = goes_up ? lowest[i] : highest[i];
    }
    return false;
  }

  Next for_each(FunctionRef<Next(const Point&)> visit) const {
    if (volume() == 0) return Next::proceed;
    for (Point point = lowest; visit(point) == Next::proceed;) {
      if (!advance(point.data())) return Next::proceed;
    }
    return Next::stop;
  }
};

/// A box of word-sized positions, with its cells numbered in order.
class Box {
 public:
  static constexpr std::int64_t outside = -1;

  /// With no cells.
  Box() = default;
  /// The caller has checked that the number of cells fits in a word.
  Box(std::vector<std::int64_t> lowest, std::vector<std::int64_t> highest)
      : cells_{std::move(lowest), std::move(highest)}, strides_(cells_.lowest.size()), volume_(1) {
    for (std::size_t i = strides_.size(); i-- > 0; volume_ *= extent(i)) strides_[i] = volume_;
  }

  [[nodiscard]] std::int64_t volume() const { return volume_; }
  [[nodiscard]] std::int64_t lowest(std::size_t i) const { return cells_.lowest[i]; }
  [[nodiscard]] std::int64_t highest(std::size_t i) const { return cells_.highest[i]; }
  [[nodiscard]] std::int64_t extent(std::size_t i) const { return highest(i) - lowest(i) + 1; }
  [[nodiscard]] std::int64_t stride(std::size_t i) const { return strides_[i]; }

  [[nodiscard]] std::int64_t index_of(const std::int64_t* position) const {
    std::int64_t index = volume_ == 0 ? outside : 0;
    for (std::size_t i = 0; i < strides_.size(); ++i) {
      if (position[i] < lowest(i) || position[i] > highest(i)) return outside;
      index += (position[i] - lowest(i)) * strides_[i];
    }
    return index;
  }

  void position_at(std::int64_t index, std::int64_t* position) const {
    for (std::size_t i = 0; i < strides_.size(); ++i)
      position[i] = lowest(i) + index / strides_[i] % extent(i);
  }

  bool advance(std::int64_t* position, bool goes_up = true) const {
    return cells_.advance(position, goes_up);
  }

 private:
  BoxOf<std::int64_t> cells_;
  std::vector<std::int64_t> strides_;
  std::int64_t volume_ = 0;
};

}  // namespace whowins
