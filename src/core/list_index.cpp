#include "core/list_index.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace whowins {

std::pair<Integer, Integer> number_range_of(std::span<const Datum> items) {
  const Datum* least = nullptr;
  const Datum* greatest = nullptr;
  const auto look_at = [&](const auto& self, std::span<const Datum> list) -> void {
    for (const Datum& item : list) {
      if (item.is_list()) {
        self(self, item.items());
        continue;
      }
      if (least == nullptr || item < *least) least = &item;
      if (greatest == nullptr || item > *greatest) greatest = &item;
    }
  };
  look_at(look_at, items);
  if (least == nullptr || greatest == nullptr) return {};
  return {least->number(), greatest->number()};
}

std::pair<Integer, Integer> ListIndex::number_range() const {
  std::vector<Integer>& ends = number_range_.items;
  std::call_once(number_range_.once, [&] {
    const auto [least, greatest] = number_range_of(all_);
    ends = {least, greatest};
  });
  return {ends[0], ends[1]};
}

Integer ListIndex::sum(Items stretch) const {
  std::vector<Integer>& sums = prefix_sums_.items;
  std::call_once(prefix_sums_.once, [&] {
    sums.resize(all_.size() + 1);
    for (std::size_t i = 0; i < all_.size(); ++i) sums[i + 1] = sums[i] + all_[i].number();
  });
  return sums[start_of(stretch) + stretch.size()] - sums[start_of(stretch)];
}

const Datum& ListIndex::extreme(Items stretch, bool is_least) const {
  const auto better = [&](std::uint32_t a, std::uint32_t b) {
    return (all_[a] < all_[b]) == is_least ? a : b;
  };
  Lazy<std::uint32_t>& lazy = is_least ? least_ : greatest_;
  std::vector<std::uint32_t>& tree = lazy.items;
  const std::size_t size = all_.size();
  std::call_once(lazy.once, [&] {
    tree.resize(2 * size);
    std::iota(tree.begin() + std::ssize(all_), tree.end(), 0);
    for (std::size_t i = size - 1; i > 0; --i) tree[i] = better(tree[2 * i], tree[2 * i + 1]);
  });
  std::uint32_t best = start_of(stretch);
  for (std::size_t low = size + best, high = low + stretch.size(); low < high;
       low /= 2, high /= 2) {
    if (low % 2 == 1) best = better(best, tree[low++]);
    if (high % 2 == 1) best = better(best, tree[--high]);
  }
  return all_[best];
}

bool ListIndex::contains(Items stretch, const Datum& item) const {
  std::vector<std::uint32_t>& order = order_.items;
  std::call_once(order_.once, [&] {
    order.resize(all_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, [&](std::uint32_t a, std::uint32_t b) {
      return std::tie(all_[a], a) < std::tie(all_[b], b);
    });
  });
  const std::uint32_t first = start_of(stretch);
  const auto found = std::ranges::partition_point(order, [&](std::uint32_t place) {
    const std::strong_ordering side = all_[place] <=> item;
    return std::is_eq(side) ? place < first : std::is_lt(side);
  });
  return found != order.end() && *found < first + stretch.size() && all_[*found] == item;
}

}  // namespace whowins
