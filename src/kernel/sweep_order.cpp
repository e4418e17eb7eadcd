#include "kernel/sweep_order.hpp"

#include <algorithm>
#include <numeric>

namespace whowins::kernel {

// A loop may come next if the moves all change its coordinate one way. Those that do change it are
// then provided for.
SweepOrder::SweepOrder(Box box, std::size_t width, std::set<Trend> moves, bool goes_up)
    : box_(std::move(box)) {
  const auto some_move = [&](std::size_t i, int sign) {
    return std::ranges::any_of(moves, [&](const Trend& move) { return move[i] == sign; });
  };
  std::vector<std::size_t> left(width);
  std::iota(left.begin(), left.end(), 0);
  while (!left.empty()) {
    auto next = std::ranges::find_if(
        left, [&](std::size_t i) { return !some_move(i, 1) || !some_move(i, -1); });
    if (next == left.end()) next = left.begin();
    const std::size_t i = *next;
    axes_.push_back({i, some_move(i, 1) == some_move(i, -1) ? goes_up : some_move(i, -1)});
    std::erase_if(moves, [&](const Trend& move) { return move[i] != 0; });
    left.erase(next);
  }
}

void SweepOrder::go_to_start(std::int64_t* position) const {
  for (const auto& [i, goes_up] : axes_) position[i] = goes_up ? box_.lowest(i) : box_.highest(i);
}

bool SweepOrder::advance(std::int64_t* position) const {
  for (auto axis = axes_.rbegin(); axis != axes_.rend(); ++axis) {
    const auto& [i, goes_up] = *axis;
    if (position[i] != (goes_up ? box_.highest(i) : box_.lowest(i))) {
      position[i] += goes_up ? 1 : -1;
      return true;
    }
    position[i] = goes_up ? box_.lowest(i) : box_.highest(i);
  }
  return false;
}

std::int64_t SweepOrder::rank_of(const std::int64_t* position) const {
  std::int64_t rank = 0;
  for (const auto& [i, goes_up] : axes_) {
    rank = rank * box_.extent(i) +
           (goes_up ? position[i] - box_.lowest(i) : box_.highest(i) - position[i]);
  }
  return rank;
}

}  // namespace whowins::kernel
