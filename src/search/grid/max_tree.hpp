#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <vector>

#include "core/zeroed_array.hpp"

namespace whowins::search {

/// Numbers from which those in a range of places, and at least some size, can be taken out quickly.
/// It is a tree of maxima with sixteen children to a node.
class MaxTree {
 public:
  using Key = std::int32_t;

  explicit MaxTree(std::size_t size)
      : level_starts_{0}, keys_(size + size / (width - 1) + most_levels * width) {
    for (; size > 1 || level_starts_.size() == 1; size = (size + width - 1) / width) {
      const std::size_t padded = (size + width - 1) / width * width;
      std::fill_n(&keys_[level_starts_.back()], padded, taken);
      level_starts_.push_back(level_starts_.back() + padded);
    }
  }

  void set(std::size_t place, Key key) { keys_[place] = key; }
  /// Call after the last `set`.
  void build() {
    for (std::size_t level = 1; level < level_starts_.size(); ++level) {
      Key* parent = &keys_[level_starts_[level]];
      for (std::size_t at = level_starts_[level - 1]; at < level_starts_[level]; at += width)
        *parent++ = largest(at);
    }
  }

  /// Takes out, and visits, each place from `first` to before `end` whose key is at least `least`.
  template <typename Visit>
  void take(std::size_t first, std::size_t end, Key least, const Visit& visit) {
    if (first < end) take_under(level_starts_.size() - 2, 0, {first, end - 1, least}, visit);
  }

 private:
  static constexpr std::size_t width_bits = 4;
  static constexpr std::size_t width = 1 << width_bits;
  static constexpr std::size_t most_levels = 10;
  static constexpr Key taken = std::numeric_limits<Key>::min();

  struct Wanted {
    std::size_t first;
    std::size_t last;
    Key least;
  };

  [[nodiscard]] Key largest(std::size_t at) const {
    Key best = taken;
    for (std::size_t i = 0; i < width; ++i) best = std::max(best, keys_[at + i]);
    return best;
  }

  /// Works on the children of `parent`, which are on `level`. True if any was taken.
  template <typename Visit>
  bool take_under(std::size_t level, std::size_t parent, const Wanted& wanted, const Visit& visit) {
    const std::size_t shift = level * width_bits;
    const std::size_t last = std::min(wanted.last >> shift, parent * width + width - 1);
    Key* keys = &keys_[level_starts_[level]];
    bool changed = false;
    for (std::size_t node = std::max(wanted.first >> shift, parent * width); node <= last; ++node) {
      if (keys[node] < wanted.least) continue;
      if (level == 0) {
        keys[node] = taken;
        visit(node);
      } else if (take_under(level - 1, node, wanted, visit)) {
        keys[node] = largest(level_starts_[level - 1] + node * width);
      } else {
        continue;
      }
      changed = true;
    }
    return changed;
  }

  std::vector<std::size_t> level_starts_;
  ZeroedArray<Key> keys_;
};

}  // namespace whowins::search
