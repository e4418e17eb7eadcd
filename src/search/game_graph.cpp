#include "search/game_graph.hpp"

#include <limits>
#include <numeric>

#include "core/meter.hpp"

namespace whowins::search {
namespace {

void require_countable(std::size_t count) {
  if (count >= std::numeric_limits<std::int32_t>::max()) {
    throw TooLarge("a search holds at most 2**31 positions; ask about a smaller case");
  }
}

}  // namespace

void GameGraph::charge(std::size_t bytes) {
  constexpr std::size_t chunk = 1 << 14;
  bytes_ += bytes;
  if (bytes_ <= reserved_bytes_) return;
  memory_.resize(static_cast<double>(bytes_ + chunk));
  reserved_bytes_ = bytes_ + chunk;
}

GameGraph::Node GameGraph::add_node(std::size_t key_bytes) {
  require_countable(nodes_.size());
  charge(bytes_per_node + key_bytes);
  nodes_.emplace_back();
  return size() - 1;
}

void GameGraph::set_targets(Node node, Kind kind, std::span<const Node> targets) {
  require_countable(targets.size());
  nodes_[node] = {targets_.size(), static_cast<std::uint32_t>(targets.size()), kind};
  targets_.insert(targets_.end(), targets.begin(), targets.end());
}

void GameGraph::add_gain(const Integer& gain) {
  charge(2 * sizeof(Integer) + static_cast<std::size_t>(extra_bytes(gain)));
  gains_.push_back(gain);
}

std::vector<std::uint32_t> GameGraph::target_counts() const {
  std::vector<std::uint32_t> counts(size());
  for (Node node = 0; node < size(); ++node) counts[node] = nodes_[node].target_count;
  return counts;
}

Predecessors::Predecessors(const GameGraph& graph, Budget& budget)
    : starts_(graph.size() + 1), sources_(graph.move_count()) {
  for (Node node = 0; node < graph.size(); ++node) {
    budget.tick(std::ssize(graph.targets(node)));
    for (const Node target : graph.targets(node)) ++starts_[target];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (Node node = 0; node < graph.size(); ++node) {
    budget.tick(steps_for_a_move * std::ssize(graph.targets(node)));
    for (const Node target : graph.targets(node)) sources_[--starts_[target]] = node;
  }
}

}  // namespace whowins::search
