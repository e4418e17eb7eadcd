// The reference engine lists every move of every position that the request can reach, and leaves
// the rest to retrograde.cpp. It is kept plain because every other engine is tested against it.
#include "search/reference.hpp"

#include <algorithm>

namespace whowins::search {

Explorer::Node PlainExplorer::node_for(const Position& position) {
  if (const auto node = find(position)) return *node;
  const Node node = graph.add_node(PositionIndex<Integer>::bytes_for(position));
  key_of_node_.resize(node);
  key_of_node_.push_back(index_.insert(position));
  node_of_key_.push_back(node);
  return node;
}

std::optional<Explorer::Node> PlainExplorer::find(const Position& position) {
  const auto key = index_.find(position);
  if (!key) return std::nullopt;
  return node_of_key_[*key];
}

Position PlainExplorer::position_of(Node node) const {
  const auto key = index_.key_at(key_of_node_[node]);
  return {key.begin(), key.end()};
}

std::int64_t PlainExplorer::bits_of(Node node) const {
  std::int64_t bits = 0;
  for (const Integer& coordinate : index_.key_at(key_of_node_[node])) {
    bits = std::max(bits, coordinate.bit_length());
  }
  return bits;
}

void PlainExplorer::explore(Node node) {
  const Position position = position_of(node);
  if (const auto outcome = evaluator_.ending(position)) {
    return has_scores_ ? end_with_score(node, evaluator_.final_score())
                       : graph.set_ended(node, *outcome);
  }
  evaluator_.cancel_pairs();
  evaluator_.for_each_move(position, [&](const Parts& parts) {
    add_move(parts.size() == 1 ? node_for(parts[0]) : node_for_split(parts));
    return Next::proceed;
  });
  finish(node);
}

void PlainExplorer::add_move(Node target) {
  add_target(target, steps_for_a_lookup);
  if (has_scores_) graph.add_gain(evaluator_.gain());
}

Explorer::Node PlainExplorer::node_for_split(const Parts& parts) {
  std::vector<Node> part_nodes;
  for (const Position& part : parts) {
    graph.charge_target();
    part_nodes.push_back(node_for(part));
  }
  const Node sum = graph.add_node(0);
  graph.set_targets(sum, parts.empty() ? GameGraph::Kind::playable : GameGraph::Kind::sum,
                    part_nodes);
  return sum;
}

std::unique_ptr<Searcher> start_reference(const Problem& problem, Budget& budget) {
  return search_graph(problem.rules, problem.request, *problem.searches,
                      std::make_unique<PlainExplorer>(problem.rules, budget));
}

}  // namespace whowins::search
