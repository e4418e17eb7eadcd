#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/budget.hpp"
#include "whowins/outcome.hpp"

namespace whowins::search {

/// Positions as numbered nodes, and the moves between those explored so far.
class GameGraph {
 public:
  using Node = std::uint32_t;
  enum class Kind : std::uint8_t {
    unexplored,
    playable,
    won,  // These three are over, with that result for the player to move.
    lost,
    drawn,
    sum,  // What a split leaves: its "targets" are its parts.
  };

  explicit GameGraph(const Budget& budget) : memory_(budget, "the graph of positions") {}

  /// `key_bytes` is what the caller spends on remembering the position.
  Node add_node(std::size_t key_bytes);
  void set_ended(Node node, Outcome outcome);
  /// `targets` is not empty.
  void set_targets(Node node, Kind kind, std::span<const Node> targets);
  /// Charges one target to the memory limit, as soon as it is found.
  void charge_target() { charge(bytes_per_target); }
  void charge(std::size_t bytes);

  [[nodiscard]] Node size() const { return static_cast<Node>(nodes_.size()); }
  [[nodiscard]] std::size_t move_count() const { return targets_.size(); }
  [[nodiscard]] Kind kind(Node node) const { return nodes_[node].kind; }
  [[nodiscard]] std::span<const Node> targets(Node node) const {
    return {targets_.data() + nodes_[node].first_target, nodes_[node].target_count};
  }

  // These allow for the growth of vectors, and for the analysis's own arrays.
  static constexpr std::size_t bytes_per_node = 80;
  static constexpr std::size_t bytes_per_target = 12;

 private:
  struct Entry {
    std::size_t first_target = 0;
    std::uint32_t target_count = 0;
    Kind kind = Kind::unexplored;
  };

  std::vector<Entry> nodes_;
  std::vector<Node> targets_;
  Reservation memory_;
  std::size_t bytes_ = 0;
  std::size_t reserved_bytes_ = 0;
};

}  // namespace whowins::search
