#pragma once

#include <cstdint>
#include <vector>

namespace whowins {

/// Numbers the cells of a box of word-sized positions. The last coordinate changes fastest.
class Box {
 public:
  static constexpr std::int64_t outside = -1;

  /// With no cells.
  Box() = default;
  /// The caller has checked that the number of cells fits in a word.
  Box(std::vector<std::int64_t> lowest, const std::vector<std::int64_t>& highest)
      : lowest_(std::move(lowest)), extents_(highest.size()), strides_(highest.size()), volume_(1) {
    for (std::size_t i = highest.size(); i-- > 0;) {
      extents_[i] = highest[i] - lowest_[i] + 1;
      strides_[i] = volume_;
      volume_ *= extents_[i];
    }
  }

  [[nodiscard]] std::int64_t volume() const { return volume_; }
  [[nodiscard]] std::int64_t lowest(std::size_t i) const { return lowest_[i]; }
  [[nodiscard]] std::int64_t highest(std::size_t i) const { return lowest_[i] + extents_[i] - 1; }
  [[nodiscard]] std::int64_t extent(std::size_t i) const { return extents_[i]; }
  [[nodiscard]] std::int64_t stride(std::size_t i) const { return strides_[i]; }

  [[nodiscard]] std::int64_t index_of(const std::int64_t* position) const {
    std::int64_t index = volume_ == 0 ? outside : 0;
    for (std::size_t i = 0; i < lowest_.size(); ++i) {
      if (position[i] < lowest_[i] || position[i] > highest(i)) return outside;
      index += (position[i] - lowest_[i]) * strides_[i];
    }
    return index;
  }

  void position_at(std::int64_t index, std::int64_t* position) const {
    for (std::size_t i = 0; i < lowest_.size(); ++i) {
      position[i] = lowest_[i] + index / strides_[i] % extents_[i];
    }
  }

  /// Moves to the next cell, or from the last to the first; false in that case.
  bool advance(std::int64_t* position) const {
    for (std::size_t i = lowest_.size(); i-- > 0;) {
      if (position[i] < highest(i)) {
        ++position[i];
        return true;
      }
      position[i] = lowest_[i];
    }
    return false;
  }

  /// The same, backward.
  bool retreat(std::int64_t* position) const {
    for (std::size_t i = lowest_.size(); i-- > 0;) {
      if (position[i] > lowest_[i]) {
        --position[i];
        return true;
      }
      position[i] = highest(i);
    }
    return false;
  }

 private:
  std::vector<std::int64_t> lowest_;
  std::vector<std::int64_t> extents_;
  std::vector<std::int64_t> strides_;
  std::int64_t volume_ = 0;
};

}  // namespace whowins
