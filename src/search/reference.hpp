#pragma once

#include "search/graph_search.hpp"
#include "search/position_index.hpp"

namespace whowins::search {

/// Explores with the plain evaluator, in exact integers.
class PlainExplorer : public Explorer {
 public:
  PlainExplorer(const rules::Rules& rules, const Budget& given)
      : Explorer(rules, given), evaluator_(rules, budget) {}

  Node node_for(const Position& position) override;
  std::optional<Node> find(const Position& position) override;
  [[nodiscard]] Position position_of(Node node) const override;
  [[nodiscard]] std::int64_t bits_of(Node node) const override;
  void explore(Node node) override;

 protected:
  static constexpr std::int64_t steps_for_a_lookup = 30;
  /// With the gain of the move that the evaluator is visiting.
  void add_move(Node target);
  rules::Evaluator evaluator_;

 private:
  Node node_for_split(const Parts& parts);

  PositionIndex<Integer> index_;
  std::vector<Node> node_of_key_;
  std::vector<std::uint32_t> key_of_node_;
};

}  // namespace whowins::search
