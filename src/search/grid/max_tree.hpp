#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "core/zeroed_array.hpp"

namespace whowins::search {

/// Positive numbers, from which the large or the small ones in a range of places can be taken out
/// quickly. Over them stand two trees of maxima, with sixteen children to a node: one of the
/// numbers and one of their unsigned negatives. A number that is taken becomes 0, the least in
/// both. A node may then be too large, and is put right by the first search that it misleads.
class MaxTree {
 public:
  using Key = std::uint32_t;

  explicit MaxTree(std::size_t size) : numbers_(size + width), size_(size) {}

  void set(std::size_t place, Key number) { numbers_[place] = number; }
  /// Call after the last `set`.
  void build() {
    build<false>();
    build<true>();
  }

  /// Takes out, and visits, each place from `first` to before `end` whose number is at least
  /// `bound`, or with `small` at most `bound`.
  template <bool small, typename Visit>
  void take(std::size_t first, std::size_t end, Key bound, const Visit& visit) {
    if (first >= end) return;
    const std::size_t level = std::bit_width((first ^ (end - 1)) >> 1) / width_bits;
    take_under<small>(level, first >> (level + 1) * width_bits,
                      {first, end - 1, small ? -bound : bound}, visit);
  }

 private:
  static constexpr std::size_t width_bits = 4;
  static constexpr std::size_t width = 1 << width_bits;

  struct Wanted {
    std::size_t first;
    std::size_t last;
    Key least;
  };

  template <bool small>
  void build() {
    for (std::size_t size = size_, level = 0; size > width; ++level) {
      size = (size + width - 1) / width;
      std::vector<Key>& parents = maxima_[small].emplace_back(size + width);
      for (std::size_t i = 0; i < size; ++i) parents[i] = largest<small>(level, i);
    }
  }

  /// Of the children of `parent`, which are on `level`.
  template <bool small>
  [[nodiscard]] Key largest(std::size_t level, std::size_t parent) const {
    const Key* keys = level == 0 ? numbers_.data() : maxima_[small][level - 1].data();
    const Key flip = small && level == 0 ? ~Key{0} : 0;
    Key best = 0;
    for (std::size_t i = 0; i < width; ++i)
      best = std::max(best, (keys[parent * width + i] ^ flip) - flip);
    return best;
  }

  /// Works on the children of `parent`, which are on `level`. True if any changed.
  template <bool small, typename Visit>
  bool take_under(std::size_t level, std::size_t parent, const Wanted& wanted, const Visit& visit) {
    const std::size_t shift = level * width_bits;
    const std::size_t last = std::min(wanted.last >> shift, parent * width + width - 1);
    std::size_t node = std::max(wanted.first >> shift, parent * width);
    bool changed = false;
    for (; level == 0 && node <= last; ++node) {
      if ((small ? -numbers_[node] : numbers_[node]) < wanted.least) continue;
      numbers_[node] = 0;
      visit(node);
      changed = true;
    }
    for (; node <= last; ++node) {
      Key& key = maxima_[small][level - 1][node];
      if (key < wanted.least) continue;
      const bool is_all_wanted =
          wanted.first <= node << shift && (node + 1) << shift <= wanted.last;
      if (!take_under<small>(level - 1, node, wanted, visit) && !is_all_wanted) continue;
      key = largest<small>(level - 1, node);
      changed = true;
    }
    return changed;
  }

  ZeroedArray<Key> numbers_;
  std::size_t size_;
  std::array<std::vector<std::vector<Key>>, 2> maxima_;  // For each order, the levels from 1 up.
};

}  // namespace whowins::search
