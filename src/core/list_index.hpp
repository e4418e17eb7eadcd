#pragma once

#include <mutex>

#include "core/datum.hpp"

namespace whowins {

/// Answers questions about any stretch of one list in O(log n). Each kind of question first takes
/// O(n log n) at most to prepare for. Threads may share it.
class ListIndex {
 public:
  using Items = std::span<const Datum>;

  explicit ListIndex(Items all) : all_(all) {}

  /// For numbers.
  [[nodiscard]] Integer sum(Items stretch) const;
  /// The least or the greatest item of a stretch that is not empty.
  [[nodiscard]] const Datum& extreme(Items stretch, bool is_least) const;
  [[nodiscard]] bool contains(Items stretch, const Datum& item) const;

 private:
  template <typename Item>
  struct Lazy {
    std::once_flag once;
    std::vector<Item> items;
  };
  [[nodiscard]] std::uint32_t start_of(Items stretch) const {
    return static_cast<std::uint32_t>(stretch.data() - all_.data());
  }

  Items all_;
  mutable Lazy<Integer> prefix_sums_;
  mutable Lazy<std::uint32_t> least_;  // A segment tree of places.
  mutable Lazy<std::uint32_t> greatest_;
  mutable Lazy<std::uint32_t> order_;  // The places, by item and then by place.
};

}  // namespace whowins
