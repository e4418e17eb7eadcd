#pragma once

#include <optional>
#include <vector>

#include "core/position.hpp"
#include "search/game_graph.hpp"

namespace whowins::search {

/// Everything that follows from a graph, however little of it is explored.
class Retrograde {
 public:
  /// A graph with splits is solved through its Grundy values alone.
  enum class Wanted : std::uint8_t { outcomes, outcomes_and_grundy, grundy };

  Retrograde(const GameGraph& graph, Wanted wanted, Budget& budget);

  /// Unknown for a node that was added after the analysis.
  [[nodiscard]] Verdict verdict(GameGraph::Node node) const;
  /// The target of a won node that wins soonest by the explored moves, if there is one.
  [[nodiscard]] std::optional<GameGraph::Node> fastest_win(const GameGraph& graph,
                                                           GameGraph::Node node) const;

 private:
  /// In how many turns the player to move wins, or loses; `never` if that cannot be forced.
  struct Forced {
    std::vector<std::int32_t> win_in;
    std::vector<std::int32_t> lose_in;
  };
  class Predecessors;

  static Forced force(const GameGraph& graph, const Predecessors& predecessors,
                      bool unexplored_could_be_anything, Budget& budget);
  void find_grundy_values(const GameGraph& graph, const Predecessors& predecessors, Budget& budget);

  Forced surely_;
  std::optional<Forced> possibly_;  // Only while something is unexplored.
  std::vector<bool> ended_in_draw_;
  std::vector<std::int32_t> grundy_;
};

}  // namespace whowins::search
