// Retrograde analysis (Zermelo; Stroehlein). Work back from where the game is over: a position
// wins as soon as one target loses, and loses once all its targets win. Breadth-first order gives
// the turns, and what is never reached is drawn.
//
// Where part of the graph is unexplored, the same pass runs twice: once learning nothing from
// those positions, and once with each counted as both an instant win and an instant loss. The
// truth lies between, so it is known where the two agree.
//
// Time and memory are linear in the moves. Tested in tests/search/reference_test.cpp.
#include "search/retrograde.hpp"

#include <queue>

#include "search/win_or_lose.hpp"

namespace whowins::search {
namespace {

using Kind = GameGraph::Kind;

constexpr std::int32_t never = -1;

}  // namespace

Retrograde::Retrograde(const GameGraph& graph, const Searches& searches, bool goes_backward,
                       Budget& budget)
    : graph_(&graph), size_(graph.size()) {
  const Predecessors predecessors(graph, budget);
  if (!goes_backward || searches.backward != Backward::all)
    folded_ = searches.fold(graph, predecessors, budget);
  if (!goes_backward) return;

  bool is_complete = true;
  for (Node node = 0; node < size_; ++node) is_complete &= graph.kind(node) != Kind::unexplored;
  surely_ = force(predecessors, false, budget);
  if (!is_complete) possibly_ = force(predecessors, true, budget);
}

Retrograde::Forced Retrograde::force(const Predecessors& predecessors,
                                     bool unexplored_could_be_anything, Budget& budget) {
  Forced forced{std::vector(size_, never), std::vector(size_, never)};
  std::queue<std::pair<Node, WorthIn<Turns>>> found;
  const auto learn = [&](Node node, WorthIn<Turns> worth) {
    (worth.outcome == Outcome::win ? forced.win_in : forced.lose_in)[node] = worth.number;
    found.emplace(node, worth);
  };
  std::vector<std::uint32_t> targets_left = graph_->target_counts();
  for (Node node = 0; node < size_; ++node) {
    const bool anything = unexplored_could_be_anything && graph_->kind(node) == Kind::unexplored;
    const bool is_stuck = graph_->kind(node) == Kind::playable && targets_left[node] == 0;
    const Outcome ending = is_stuck ? Outcome::lose : graph_->ending(node);
    for (const Outcome outcome : {Outcome::win, Outcome::lose}) {
      if (anything || ending == outcome) learn(node, Turns::ended(outcome));
    }
  }
  // In this order, the move that decides a position is also its best.
  for (; !found.empty(); found.pop()) {
    const auto [target, worth] = found.front();
    const bool settles = Outcomes::settles({worth.outcome});
    budget.tick(Predecessors::steps_for_a_move * std::ssize(predecessors.of(target)));
    for (const Node source : predecessors.of(target)) {
      if (settles ? forced.win_in[source] == never : --targets_left[source] == 0)
        learn(source, Turns::by_moving_to(worth));
    }
  }
  return forced;
}

Verdict Retrograde::verdict(Node node) const {
  Verdict result = folded_ && node < size_ ? folded_(node).value_or(Verdict{}) : Verdict{};
  if (node >= surely_.win_in.size()) return result;

  const Forced& possibly = possibly_ ? *possibly_ : surely_;
  result.turns = {};
  const auto settle = [&](Outcome outcome, std::int32_t at_most, std::int32_t at_least) {
    result.outcome = outcome;
    if (at_most == at_least) result.turns = Measure::of(at_most);
  };
  if (surely_.win_in[node] != never) {
    settle(Outcome::win, surely_.win_in[node], possibly.win_in[node]);
  } else if (surely_.lose_in[node] != never) {
    settle(Outcome::lose, surely_.lose_in[node], possibly.lose_in[node]);
  } else if (possibly.win_in[node] == never && possibly.lose_in[node] == never) {
    result.outcome = Outcome::draw;
    result.turns = graph_->kind(node) == Kind::ended ? Measure::of(0) : Measure::none();
  }
  return result;
}

std::optional<GameGraph::Node> Retrograde::fastest_win(Node node) const {
  if (node >= surely_.win_in.size() || surely_.win_in[node] < 1) return std::nullopt;
  for (const Node target : graph_->targets(node)) {
    if (surely_.lose_in[target] == surely_.win_in[node] - 1) return target;
  }
  return std::nullopt;
}

}  // namespace whowins::search
