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

#include <algorithm>
#include <numeric>
#include <queue>

namespace whowins::search {
namespace {

using Node = GameGraph::Node;
using Kind = GameGraph::Kind;

constexpr std::int32_t never = -1;
constexpr std::int32_t endless_play = -1;
constexpr std::int32_t depends_on_unexplored = -2;
constexpr std::int64_t steps_for_a_move = 4;

std::vector<std::uint32_t> count_targets(const GameGraph& graph) {
  std::vector<std::uint32_t> counts(graph.size());
  for (Node node = 0; node < graph.size(); ++node) {
    counts[node] = static_cast<std::uint32_t>(graph.targets(node).size());
  }
  return counts;
}

std::int32_t least_missing(std::vector<std::int32_t>& values) {
  std::sort(values.begin(), values.end());
  std::int32_t missing = 0;
  for (const std::int32_t value : values) missing += value == missing ? 1 : 0;
  return missing;
}

}  // namespace

class Retrograde::Predecessors {
 public:
  Predecessors(const GameGraph& graph, Budget& budget)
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

  [[nodiscard]] std::span<const Node> of(Node node) const {
    return {sources_.data() + starts_[node], starts_[node + 1] - starts_[node]};
  }

 private:
  std::vector<std::size_t> starts_;
  std::vector<Node> sources_;
};

Retrograde::Retrograde(const GameGraph& graph, Wanted wanted, Budget& budget) {
  const Predecessors predecessors(graph, budget);
  if (wanted != Wanted::outcomes) find_grundy_values(graph, predecessors, budget);
  if (wanted == Wanted::grundy) return;

  bool is_complete = true;
  for (Node node = 0; node < graph.size(); ++node) {
    ended_in_draw_.push_back(graph.kind(node) == Kind::drawn);
    is_complete &= graph.kind(node) != Kind::unexplored;
  }
  surely_ = force(graph, predecessors, false, budget);
  if (!is_complete) possibly_ = force(graph, predecessors, true, budget);
}

Retrograde::Forced Retrograde::force(const GameGraph& graph, const Predecessors& predecessors,
                                     bool unexplored_could_be_anything, Budget& budget) {
  Forced forced{std::vector(graph.size(), never), std::vector(graph.size(), never)};
  std::queue<std::pair<Node, bool>> found;
  const auto learn = [&](Node node, bool wins, std::int32_t turns) {
    (wins ? forced.win_in : forced.lose_in)[node] = turns;
    found.emplace(node, wins);
  };
  for (Node node = 0; node < graph.size(); ++node) {
    const bool anything = unexplored_could_be_anything && graph.kind(node) == Kind::unexplored;
    if (anything || graph.kind(node) == Kind::won) learn(node, true, 0);
    if (anything || graph.kind(node) == Kind::lost) learn(node, false, 0);
  }
  std::vector<std::uint32_t> targets_not_won = count_targets(graph);
  for (; !found.empty(); found.pop()) {
    const auto [target, wins] = found.front();
    budget.tick(steps_for_a_move * std::ssize(predecessors.of(target)));
    for (const Node source : predecessors.of(target)) {
      if (wins) {
        if (--targets_not_won[source] == 0) learn(source, false, forced.win_in[target] + 1);
      } else if (forced.win_in[source] == never) {
        learn(source, true, forced.lose_in[target] + 1);
      }
    }
  }
  return forced;
}

// A node is valued after all its targets, so one that can reach a loop never is.
void Retrograde::find_grundy_values(const GameGraph& graph, const Predecessors& predecessors,
                                    Budget& budget) {
  grundy_.assign(graph.size(), endless_play);
  std::vector<std::uint32_t> targets_left = count_targets(graph);
  std::vector<Node> ready;
  for (Node node = 0; node < graph.size(); ++node) {
    if (targets_left[node] == 0) ready.push_back(node);
  }
  std::vector<std::int32_t> values;
  while (!ready.empty()) {
    const Node node = ready.back();
    ready.pop_back();
    values.clear();
    for (const Node target : graph.targets(node)) values.push_back(grundy_[target]);
    budget.tick(steps_for_a_move * std::ssize(values));
    if (graph.kind(node) == Kind::unexplored ||
        std::find(values.begin(), values.end(), depends_on_unexplored) != values.end()) {
      grundy_[node] = depends_on_unexplored;
    } else if (graph.kind(node) == Kind::sum) {
      grundy_[node] = std::accumulate(values.begin(), values.end(), 0, std::bit_xor());
    } else {
      grundy_[node] = least_missing(values);
    }
    for (const Node source : predecessors.of(node)) {
      if (--targets_left[source] == 0) ready.push_back(source);
    }
  }
}

Verdict Retrograde::verdict(Node node) const {
  Verdict result;
  if (node < grundy_.size() && grundy_[node] != depends_on_unexplored) {
    result.grundy = grundy_[node] == endless_play ? Measure::none() : Measure::of(grundy_[node]);
    if (grundy_[node] >= 0) result.outcome = grundy_[node] == 0 ? Outcome::lose : Outcome::win;
  }
  if (node >= surely_.win_in.size()) return result;

  const Forced& possibly = possibly_ ? *possibly_ : surely_;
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
    result.turns = ended_in_draw_[node] ? Measure::of(0) : Measure::none();
  }
  return result;
}

std::optional<Node> Retrograde::fastest_win(const GameGraph& graph, Node node) const {
  if (node >= surely_.win_in.size() || surely_.win_in[node] < 1) return std::nullopt;
  for (const Node target : graph.targets(node)) {
    if (surely_.lose_in[target] == surely_.win_in[node] - 1) return target;
  }
  return std::nullopt;
}

}  // namespace whowins::search
