#pragma once

#include <mutex>

#include "core/datum.hpp"
#include "core/function_ref.hpp"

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
  /// The least and the greatest number at any depth of the whole list; 0 if it has none.
  [[nodiscard]] std::pair<Integer, Integer> number_range() const;

  [[nodiscard]] bool is_whole(Items stretch) const { return stretch.size() == all_.size(); }
  /// The whole list in the form that the kernels read, which the first caller makes.
  std::shared_ptr<void> compiled(FunctionRef<std::shared_ptr<void>()> make) const {
    std::call_once(compiled_once_, [&] { compiled_ = make(); });
    return compiled_;
  }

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
  mutable Lazy<Integer> number_range_;
  mutable std::once_flag compiled_once_;
  mutable std::shared_ptr<void> compiled_;
};

/// As `ListIndex::number_range`, by looking at each.
std::pair<Integer, Integer> number_range_of(std::span<const Datum> items);

}  // namespace whowins
