#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "core/datum.hpp"

namespace whowins::kernel {

using Array = std::vector<std::int64_t>;

/// A constant list as arrays of words, which programs read in place, and the indices over it that
/// they have asked for. Threads may share it.
class StoredList {
 public:
  static constexpr std::int64_t ragged = -1;

  /// All the inner lists of one depth, in order.
  struct Level {
    std::int64_t width = ragged;  // The length of each.
    Array starts{0};              // Or else, of each, its first item among those one level in.
  };

  /// A hash table from keys to the rows that may have them, in rising order.
  struct Buckets {
    std::int64_t count = 0;
    std::int64_t multiplier = 0;
    Array starts;
    Array rows;
    std::shared_ptr<StoredList> copies{};  // See `rows_by_bucket`.
  };
  /// Each is some columns. A row is listed under each key.
  using Keys = std::vector<std::vector<std::int64_t>>;

  /// The least, or greatest, of 2^k blocks from block i is at `k * blocks + i` (a sparse table).
  struct Extremes {
    std::int64_t block_bits = 0;
    std::int64_t blocks = 0;
    Array table;
  };

  StoredList(const Datum& list, int depth);
  /// A long list is stored once, for all the programs that read it.
  static std::shared_ptr<StoredList> of(const Datum& list, int depth);

  [[nodiscard]] bool fits_in_words() const { return fits_in_words_; }
  [[nodiscard]] const Array& numbers() const { return numbers_; }
  [[nodiscard]] const Level& level(int depth) const {
    return levels_[static_cast<std::size_t>(depth) - 1];
  }

  /// Empty if one needs more than a word.
  const Array& prefix_sums();
  const Extremes& extremes(bool is_least);
  /// Of the numbers, taken as rows of this width. A key's bucket starts as 0, and for each of its
  /// numbers becomes `(bucket * multiplier + number % count) % count`.
  const Buckets& buckets(std::int64_t width, const Keys& keys);
  /// A table of the rows that `buckets` lists, in that order, which a loop reads with no jumps.
  StoredList& rows_by_bucket(std::int64_t width, const Keys& keys);

 private:
  void add(const Datum& list, int depth);

  Array numbers_;
  std::vector<Level> levels_;
  bool fits_in_words_ = true;
  std::mutex mutex_;
  std::optional<Array> prefix_sums_;
  std::map<bool, Extremes> extremes_;
  std::map<std::pair<std::int64_t, Keys>, Buckets> buckets_;
};

}  // namespace whowins::kernel
