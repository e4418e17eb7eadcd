#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/budget.hpp"
#include "core/integer.hpp"
#include "whowins/outcome.hpp"

namespace whowins::search {

/// Positions as numbered nodes, and the moves between those explored so far.
class GameGraph {
 public:
  using Node = std::uint32_t;
  enum class Kind : std::uint8_t {
    unexplored,
    playable,  // Perhaps with no move.
    ended,
    sum,  // What a split leaves: its "targets" are its parts.
  };

  explicit GameGraph(const Budget& budget) : memory_(budget, "the graph of positions") {}

  /// `key_bytes` is what the caller spends on remembering the position.
  Node add_node(std::size_t key_bytes);
  void set_ended(Node node, Outcome outcome) { nodes_[node] = {0, 0, Kind::ended, outcome}; }
  void set_targets(Node node, Kind kind, std::span<const Node> targets);
  /// In rules with scores, once for each target, in the order in which those are set.
  void add_gain(const Integer& gain);
  /// Charges one target to the memory limit, as soon as it is found.
  void charge_target() { charge(bytes_per_target); }
  void charge(std::size_t bytes);

  [[nodiscard]] Node size() const { return static_cast<Node>(nodes_.size()); }
  [[nodiscard]] std::size_t move_count() const { return targets_.size(); }
  [[nodiscard]] Kind kind(Node node) const { return nodes_[node].kind; }
  /// Unknown unless it has ended.
  [[nodiscard]] Outcome ending(Node node) const { return nodes_[node].ending; }
  [[nodiscard]] std::vector<std::uint32_t> target_counts() const;
  [[nodiscard]] std::span<const Node> targets(Node node) const {
    return {targets_.data() + nodes_[node].first_target, nodes_[node].target_count};
  }
  [[nodiscard]] std::span<const Integer> gains(Node node) const {
    return {gains_.data() + nodes_[node].first_target, nodes_[node].target_count};
  }

  // These allow for the growth of vectors, and for the analysis's own arrays.
  static constexpr std::size_t bytes_per_node = 80;
  static constexpr std::size_t bytes_per_target = 12;

 private:
  struct Entry {
    std::size_t first_target = 0;
    std::uint32_t target_count = 0;
    Kind kind = Kind::unexplored;
    Outcome ending = Outcome::unknown;
  };

  std::vector<Entry> nodes_;
  std::vector<Node> targets_;
  std::vector<Integer> gains_;
  Reservation memory_;
  std::size_t bytes_ = 0;
  std::size_t reserved_bytes_ = 0;
};

/// The moves of a graph, turned round.
class Predecessors {
 public:
  using Node = GameGraph::Node;
  static constexpr std::int64_t steps_for_a_move = 4;

  Predecessors(const GameGraph& graph, Budget& budget);

  [[nodiscard]] std::span<const Node> of(Node node) const {
    return {sources_.data() + starts_[node], starts_[node + 1] - starts_[node]};
  }

 private:
  std::vector<std::size_t> starts_;
  std::vector<Node> sources_;
};

}  // namespace whowins::search
