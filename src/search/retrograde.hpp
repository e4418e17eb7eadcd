#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "search/game_graph.hpp"
#include "search/searcher.hpp"

namespace whowins::search {

/// Values each node after all its targets, so one that can reach a loop has no value.
template <Valuation V>
NodeValues fold(const GameGraph& graph, const Predecessors& predecessors, Budget& budget) {
  using Node = GameGraph::Node;
  // None for such a node, and an unknown outcome for one that depends on what is unexplored.
  std::vector<std::optional<WorthIn<V>>> values(graph.size());
  V valuation;
  const auto value_of = [&](Node node) -> WorthIn<V> {
    const std::span<const Node> targets = graph.targets(node);
    budget.tick(Predecessors::steps_for_a_move * std::ssize(targets));
    const auto is_unknown = [&](Node part) { return values[part]->outcome == Outcome::unknown; };
    if (graph.kind(node) == GameGraph::Kind::unexplored || std::ranges::any_of(targets, is_unknown))
      return {Outcome::unknown};
    if (graph.kind(node) == GameGraph::Kind::ended) return V::ended(graph.ending(node));
    if (graph.kind(node) == GameGraph::Kind::sum) {
      WorthIn<V> sum = *values[targets[0]];
      for (const Node part : targets.subspan(1)) sum = joined<V>(sum, *values[part]);
      return sum;
    }
    valuation.begin();
    for (std::size_t i = 0; i < targets.size(); ++i) {
      if constexpr (takes_gains<V>) {
        valuation.add(*values[targets[i]], graph.gains(node)[i]);
      } else {
        valuation.add(*values[targets[i]]);
      }
    }
    return valuation.total();
  };

  std::vector<std::uint32_t> targets_left = graph.target_counts();
  std::vector<Node> ready;
  for (Node node = 0; node < graph.size(); ++node) {
    if (targets_left[node] == 0) ready.push_back(node);
  }
  while (!ready.empty()) {
    const Node node = ready.back();
    ready.pop_back();
    values[node] = value_of(node);
    for (const Node source : predecessors.of(node)) {
      if (--targets_left[source] == 0) ready.push_back(source);
    }
  }
  return [values = std::move(values)](Node node) -> std::optional<Verdict> {
    const auto& value = values[node];
    Verdict verdict{value ? value->outcome : Outcome::unknown};
    if (value && value->outcome == Outcome::unknown) return std::nullopt;
    V::report(value ? std::optional(value->number) : std::nullopt, verdict);
    return verdict;
  };
}

/// Everything that follows from a graph, however little of it is explored. It tells nothing of what
/// is added to the graph later.
class Retrograde {
 public:
  using Node = GameGraph::Node;

  /// Without `goes_backward`, as where there are splits, it has only the `fold` to go by.
  Retrograde(const GameGraph& graph, const Searches& searches, bool goes_backward, Budget& budget);

  [[nodiscard]] Verdict verdict(Node node) const;
  /// Whether the `fold`, if one is needed, has the node's value or shows that it has none.
  [[nodiscard]] bool is_folded(Node node) const {
    return !folded_ || (node < size_ && folded_(node));
  }
  /// The target of a won node that wins soonest by the explored moves, if there is one.
  [[nodiscard]] std::optional<Node> fastest_win(Node node) const;

 private:
  /// In how many turns the player to move wins, or loses; `never` if that cannot be forced.
  struct Forced {
    std::vector<std::int32_t> win_in;
    std::vector<std::int32_t> lose_in;
  };

  Forced force(const Predecessors& predecessors, bool unexplored_could_be_anything, Budget& budget);

  const GameGraph* graph_;
  Node size_;
  Forced surely_;
  std::optional<Forced> possibly_;  // Only while something is unexplored.
  NodeValues folded_;
};

}  // namespace whowins::search
