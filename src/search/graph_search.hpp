#pragma once

#include <memory>
#include <optional>

#include "search/game_graph.hpp"
#include "search/searcher.hpp"

namespace whowins::search {

/// Turns positions into the nodes of a graph, and finds their moves.
class Explorer {
 public:
  using Node = GameGraph::Node;

  Explorer(const rules::Rules& rules, const Budget& given)
      : budget(given), graph(given), rules_(rules), has_scores_(rules.has_scores()) {}
  Explorer(const Explorer&) = delete;
  Explorer& operator=(const Explorer&) = delete;
  virtual ~Explorer() = default;

  /// The position's node, which is added if it is new.
  virtual Node node_for(const Position& position) = 0;
  virtual std::optional<Node> find(const Position& position) = 0;
  [[nodiscard]] virtual Position position_of(Node node) const = 0;
  /// The most binary digits in any of its coordinates.
  [[nodiscard]] virtual std::int64_t bits_of(Node node) const = 0;
  /// Records that an unexplored node is over, or else its moves.
  virtual void explore(Node node) = 0;

  Budget budget;
  GameGraph graph;

 protected:
  void add_target(Node target, std::int64_t steps) {
    budget.tick(steps);
    graph.charge_target();
    targets_.push_back(target);
  }
  /// Gives `node` the targets added since the last call.
  void finish(Node node) {
    if (targets_.empty() && rules_.misere) return graph.set_ended(node, rules_.stuck_outcome());
    graph.set_targets(node, GameGraph::Kind::playable, targets_);
    targets_.clear();
  }
  /// Gives it one move, which gains the score, to a node that is no position.
  void end_with_score(Node node, const Integer& score) {
    if (!finish_line_) graph.set_ended(finish_line_.emplace(graph.add_node(0)), Outcome::draw);
    add_target(*finish_line_, 0);
    graph.add_gain(score);
    finish(node);
  }

  const rules::Rules& rules_;
  bool has_scores_;

 private:
  std::optional<Node> finish_line_;
  std::vector<Node> targets_;
};

/// Explores outward from the request until retrograde analysis answers all of it. Where positions
/// grow, it gives up when its patience or its memory ends, and what is left open is unknown.
std::unique_ptr<Searcher> search_graph(const rules::Rules& rules, const Request& request,
                                       const Searches& searches,
                                       std::unique_ptr<Explorer> explorer);

}  // namespace whowins::search
