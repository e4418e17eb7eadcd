// The graph engine, for loops and growing positions: the reference engine's analysis, over a graph
// that compiled rules explore in machine words. Tested in tests/search/engines_test.cpp.
#include <algorithm>

#include "kernel/kernels.hpp"
#include "search/graph_search.hpp"
#include "search/position_index.hpp"
#include "search/region.hpp"
#include "search/searcher.hpp"
#include "search/squeezed.hpp"
#include "shape/equal_items.hpp"
#include "shape/obstacle.hpp"

namespace whowins::search {
namespace {

constexpr std::size_t page_size = 1 << 10;

/// The likely reach, if a node's number for each of its cells would take little of the memory.
Box box_for_nodes(const Window& reach, const Budget& budget) {
  const auto most_cells =
      static_cast<std::int64_t>(budget.memory_left() / 16 / sizeof(GameGraph::Node));
  const bool fits = reach.volume() <= most_cells && has_small_numbers(reach);
  return fits ? box_of(reach, sizeof(GameGraph::Node), most_cells, budget) : Box();
}

class CompiledExplorer : public Explorer {
 public:
  CompiledExplorer(const Problem& problem, const Budget& given)
      : Explorer(problem.rules, given),
        width_(rules_.coordinates.size()),
        moves_(rules_, budget),
        box_(box_for_nodes(problem.reach(), given)),
        pages_(static_cast<std::size_t>(box_.volume()) / page_size + 1) {}

  Node node_for(const Position& position) override {
    return node_at(kernel::require_words(position).data());
  }

  std::optional<Node> find(const Position& position) override {
    const auto words = kernel::to_words(position);
    return words ? known_node(words->data()) : std::nullopt;
  }

  [[nodiscard]] Position position_of(Node node) const override {
    return kernel::to_position(coordinates_of(node).data(), width_);
  }

  [[nodiscard]] std::int64_t bits_of(Node node) const override {
    std::int64_t bits = 0;
    for (const std::int64_t coordinate : coordinates_of(node))
      bits = std::max(bits, Integer(coordinate).bit_length());
    return bits;
  }

  void explore(Node node) override {
    constexpr std::int64_t steps_for_a_lookup = 20;
    kernel::Words position;
    std::copy_n(coordinates_of(node).begin(), width_, position.begin());
    const auto scan = moves_.scan(position.data(), [&](const std::int64_t* target, std::int64_t) {
      add_target(node_at(target), steps_for_a_lookup);
      if (has_scores_) graph.add_gain(moves_.gain());
      return Next::proceed;
    });
    if (scan.ended != Outcome::unknown && has_scores_) {
      end_with_score(node, moves_.gain());
      return coordinates_.resize(graph.size() * width_);
    }
    if (scan.ended != Outcome::unknown) return graph.set_ended(node, scan.ended);
    finish(node);
  }

 private:
  using Page = std::array<Node, page_size>;

  [[nodiscard]] std::span<const std::int64_t> coordinates_of(Node node) const {
    return {&coordinates_[node * width_], width_};
  }

  [[nodiscard]] std::optional<Node> known_node(const std::int64_t* position) const {
    if (const std::int64_t cell = box_.index_of(position); cell != Box::outside) {
      const auto& page = pages_[static_cast<std::size_t>(cell) / page_size];
      const Node entry = page ? (*page)[static_cast<std::size_t>(cell) % page_size] : 0;
      return entry == 0 ? std::nullopt : std::optional(entry - 1);
    }
    const auto key = off_the_box_.find({position, width_});
    return key ? std::optional(node_of_key_[*key]) : std::nullopt;
  }

  Node node_at(const std::int64_t* position) {
    if (const auto node = known_node(position)) return *node;
    constexpr std::int64_t steps_for_a_hashed_node = 300;
    const std::span key(position, width_);
    const std::int64_t cell = box_.index_of(position);
    if (cell == Box::outside) budget.tick(steps_for_a_hashed_node);
    const std::size_t hashed_bytes =
        cell == Box::outside ? PositionIndex<std::int64_t>::bytes_for(key) : 0;
    const Node node = graph.add_node(2 * key.size_bytes() + hashed_bytes);
    coordinates_.insert(coordinates_.end(), key.begin(), key.end());
    if (cell == Box::outside) {
      off_the_box_.insert(key);
      node_of_key_.push_back(node);
    } else {
      auto& page = pages_[static_cast<std::size_t>(cell) / page_size];
      if (!page) {
        graph.charge(sizeof(Page));
        budget.tick(page_size);
        page = std::make_unique<Page>();
      }
      (*page)[static_cast<std::size_t>(cell) % page_size] = node + 1;
    }
    return node;
  }

  std::size_t width_;
  kernel::MoveKernel moves_;
  std::vector<std::int64_t> coordinates_;  // Of each node in turn.
  Box box_;
  std::vector<std::unique_ptr<Page>> pages_;  // One more than each cell's node.
  PositionIndex<std::int64_t> off_the_box_;
  std::vector<Node> node_of_key_;
};

/// For positions that hold lists.
class PackedExplorer : public Explorer {
 public:
  PackedExplorer(const rules::Rules& rules, const Budget& given)
      : Explorer(rules, given), moves_(distinct_, budget) {}

  Node node_for(const Position& position) override {
    if (!read(position)) throw shape::Obstacle("a value needs more than 64 bits");
    return node_at(position_);
  }

  std::optional<Node> find(const Position& position) override {
    return read(position) ? known_node(position_) : std::nullopt;
  }

  [[nodiscard]] Position position_of(Node node) const override {
    std::vector<std::int64_t> words;
    unsqueeze(index_.key_at(node), words);
    return kernel::to_position(words.data(), kernel::packed_size(words.data(), rules_));
  }

  [[nodiscard]] std::int64_t bits_of(Node node) const override { return bits_[node]; }

  void explore(Node node) override {
    constexpr std::int64_t steps_for_a_lookup = 40;
    unsqueeze(index_.key_at(node), position_);
    const auto scan = moves_.scan(position_.data(), [&](const std::int64_t* words, std::int64_t) {
      const std::span target(words, kernel::packed_size(words, rules_));
      add_target(node_at(target), steps_for_a_lookup + 2 * std::ssize(target));
      if (has_scores_) graph.add_gain(moves_.gain());
      return Next::proceed;
    });
    if (scan.ended == Outcome::unknown) return finish(node);
    if (!has_scores_) return graph.set_ended(node, scan.ended);
    end_with_score(node, moves_.gain());
    if (index_.size() < graph.size()) add_key({}, 0);  // For the node that is no position.
  }

 private:
  /// Puts it in `position_`. False if it does not fit in words.
  bool read(const Position& position) {
    position_.clear();
    for (const Integer& number : position) position_.push_back(number.word());
    return std::ranges::all_of(position, &Integer::is_word);
  }

  /// Leaves the position's key in `key_`.
  std::optional<Node> known_node(std::span<const std::int64_t> position) {
    squeeze(position, key_);
    return index_.find(key_);
  }

  Node node_at(std::span<const std::int64_t> position) {
    if (const auto node = known_node(position)) return *node;
    const Node node = graph.add_node(PositionIndex<std::int64_t>::bytes_for(key_) + 2);
    const auto [least, greatest] = std::ranges::minmax(position);
    add_key(key_, std::max(Integer(least).bit_length(), Integer(greatest).bit_length()));
    return node;
  }

  void add_key(std::span<const std::int64_t> key, std::int64_t bits) {
    index_.insert(key);
    bits_.push_back(static_cast<std::uint8_t>(bits));
  }

  rules::Rules distinct_ = shape::without_equal_choices(rules_);
  kernel::MoveKernel moves_;
  PositionIndex<std::int64_t> index_;  // A key's number is its node.
  std::vector<std::uint8_t> bits_;
  std::vector<std::int64_t> position_;
  std::vector<std::int64_t> key_;
};

}  // namespace

std::unique_ptr<Searcher> start_graph(const Problem& problem, Budget& budget) {
  if (problem.rules.has_splits()) throw shape::Obstacle("it does not take splits");
  std::unique_ptr<Explorer> explorer;
  if (problem.rules.has_list_coordinates()) {
    explorer = std::make_unique<PackedExplorer>(problem.rules, budget);
  } else {
    explorer = std::make_unique<CompiledExplorer>(problem, budget);
  }
  return search_graph(problem.rules, problem.request, *problem.searches, std::move(explorer));
}

}  // namespace whowins::search
