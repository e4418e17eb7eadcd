// The graph engine, for loops and growing positions: the reference engine's analysis, over a graph
// that compiled rules explore in machine words. Tested in tests/search/engines_test.cpp.
#include <algorithm>

#include "kernel/kernels.hpp"
#include "search/fast_engines.hpp"
#include "search/graph_search.hpp"
#include "search/position_index.hpp"
#include "shape/obstacle.hpp"

namespace whowins::search {
namespace {

class CompiledExplorer : public Explorer {
 public:
  CompiledExplorer(const rules::Rules& rules, const Budget& given)
      : Explorer(given), rules_(rules), width_(rules.coordinates.size()), moves_(rules, budget) {}

  Node node_for(const Position& position) override {
    return node_at(kernel::require_words(position).data());
  }

  std::optional<Node> find(const Position& position) override {
    const auto words = kernel::to_words(position);
    return words ? index_.find({words->data(), width_}) : std::nullopt;
  }

  [[nodiscard]] Position position_of(Node node) const override {
    return kernel::to_position(index_.key_at(node).data(), width_);
  }

  [[nodiscard]] std::int64_t bits_of(Node node) const override {
    std::int64_t bits = 0;
    for (const std::int64_t coordinate : index_.key_at(node))
      bits = std::max(bits, Integer(coordinate).bit_length());
    return bits;
  }

  void explore(Node node) override {
    constexpr std::int64_t steps_for_a_lookup = 20;
    kernel::Words position;
    std::copy_n(index_.key_at(node).begin(), width_, position.begin());
    targets_.clear();
    const Outcome ended = moves_
                              .scan(position.data(),
                                    [&](const std::int64_t* target, std::int64_t) {
                                      budget.tick(steps_for_a_lookup);
                                      graph.charge_target();
                                      targets_.push_back(node_at(target));
                                      return Next::proceed;
                                    })
                              .ended;
    if (targets_.empty())
      return graph.set_ended(node, ended == Outcome::unknown ? rules_.stuck_outcome() : ended);
    graph.set_targets(node, GameGraph::Kind::playable, targets_);
  }

 private:
  Node node_at(const std::int64_t* position) {
    const std::span key(position, width_);
    if (const auto node = index_.find(key)) return *node;
    graph.add_node(PositionIndex<std::int64_t>::bytes_for(key));
    return index_.insert(key);
  }

  const rules::Rules& rules_;
  std::size_t width_;
  kernel::MoveKernel moves_;
  PositionIndex<std::int64_t> index_;
  std::vector<Node> targets_;
};

}  // namespace

std::unique_ptr<Solution> solve_by_graph(const rules::Rules& rules, const Request& request,
                                         Budget& budget) {
  if (rules.has_splits()) throw shape::Obstacle("it does not take splits");
  return search_graph(rules, request, std::make_unique<CompiledExplorer>(rules, budget));
}

}  // namespace whowins::search
