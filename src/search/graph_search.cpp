// Decides how much of a game to explore. Positions no larger than a horizon are explored breadth
// first, and the graph is analysed each time that it has grown several times over, so a quick win
// is found early at a constant factor's cost. When nothing is left inside the horizon and the
// request is still open, the horizon widens. Tested in tests/search/reference_test.cpp.
#include "search/graph_search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <queue>
#include <utility>

#include "rules/arithmetic.hpp"
#include "search/retrograde.hpp"

namespace whowins::search {
namespace {

using Node = GameGraph::Node;

class GraphSearch : public Searcher {
 public:
  GraphSearch(const rules::Rules& rules, const Request& request, const Searches& searches,
              std::unique_ptr<Explorer> explorer)
      : Searcher(rules, explorer->budget),
        explorer_(std::move(explorer)),
        request_(request),
        needs_(request.needs),
        searches_(searches),
        goes_backward_(searches.backward != Backward::nothing && !rules.has_splits()) {
    const double cells = request.window ? request.window->volume().to_double() : 0;
    const Reservation must_fit(budget_, "a graph of this table", cells * GameGraph::bytes_per_node);
    forecast_.least = steps_for_a_node * (cells + static_cast<double>(request.games.size()));
  }

  State advance() override {
    if (enough_ == 0) add_roots();
    while (explore()) {
      if (analyse()) return State::done;
    }
    return State::paused;
  }

  std::optional<State> salvage(const Error& limit) override {
    if (!is_widening_) return std::nullopt;
    if (is_answered(false)) return State::done;
    shortfall_ = fmt::format("positions grow, and searching {} of them did not settle it: {}",
                             graph().size(), limit.what());
    return State::partly_done;
  }

  Verdict verdict(const Position& position) override {
    const auto node = explorer_->find(position);
    return node && analysis_ ? analysis_->verdict(*node) : Verdict{};
  }

 protected:
  std::optional<Parts> recorded_move(const Parts& game) override {
    if (game.size() > 1 || !goes_backward_) return std::nullopt;
    const auto target = analysis_->fastest_win(explorer_->find(game[0]).value());
    if (!target) return std::nullopt;
    return Parts{explorer_->position_of(*target)};
  }

 private:
  [[nodiscard]] const GameGraph& graph() const { return explorer_->graph; }

  [[nodiscard]] std::size_t size() const { return graph().size() + graph().move_count(); }

  void add_roots() {
    forecast_ = {};
    if (request_.window) {
      rules::Evaluator evaluator(rules_, explorer_->budget);
      request_.window->for_each([&](const Position& cell) {
        explorer_->budget.tick(steps_for_a_node);
        if (evaluator.in_range(cell)) explorer_->node_for(cell);
        return Next::proceed;
      });
    }
    for (const Parts& game : request_.games) explorer_->node_for(game[0]);
    root_count_ = graph().size();
    for (Node root = 0; root < root_count_; ++root) {
      horizon_ = std::max(horizon_, explorer_->bits_of(root) + 1);
    }
    for (const rules::Declaration& coordinate : rules_.coordinates) {
      for (const rules::Expr& end : {coordinate.lowest, coordinate.highest}) {
        if (end && rules::is_number(end)) horizon_ = std::max(horizon_, end->value.bit_length());
      }
    }
    queue_new_nodes();
    begin_round();
  }

  void begin_round() {
    enough_ = std::max<std::size_t>(size() * (is_widening_ ? 2 : 6), 4096);
    has_progressed_ = false;
  }

  void queue_new_nodes() {
    for (; queued_ < graph().size(); ++queued_) {
      if (graph().kind(queued_) != GameGraph::Kind::unexplored) continue;
      const std::int64_t bits = explorer_->bits_of(queued_);
      (bits <= horizon_ ? inside_ : beyond_[bits]).push(queued_);
    }
  }

  /// True when the round is over, and false when only the turn is.
  bool explore() {
    for (; size() < enough_; has_progressed_ = true) {
      if (budget_.turn_is_over()) return false;
      if (inside_.empty() && (beyond_.empty() || (has_progressed_ && !is_widening_) || !widen()))
        break;
      explorer_->budget.tick(steps_for_a_node);
      ++explored_;
      explorer_->explore(inside_.front());
      inside_.pop();
      queue_new_nodes();
    }
    return true;
  }

  /// True when there is no more to do.
  bool analyse() {
    analysis_ = Retrograde(graph(), searches_, goes_backward_, explorer_->budget);
    // A move that is known to be the fastest agrees with those of every later query, so following
    // them ends the game. Where positions grow, that may be out of reach.
    constexpr Node worth_a_fastest_move = 200'000;
    if (is_answered(needs_.move && (!is_widening_ || graph().size() < worth_a_fastest_move))) {
      return true;
    }
    if (inside_.empty() && !beyond_.empty() && beyond_.begin()->first > widest_horizon) {
      is_widening_ = true;
      throw TooLarge(fmt::format("their numbers passed {} bits", widest_horizon));
    }
    refuse_if_hopeless();
    begin_round();
    return inside_.empty() && beyond_.empty();
  }

  bool widen() {
    if (beyond_.begin()->first > widest_horizon) return false;
    if (!std::exchange(is_widening_, true)) explorer_->budget = explorer_->budget.open_ended();
    horizon_ = beyond_.begin()->first;
    inside_.swap(beyond_.begin()->second);
    beyond_.erase(beyond_.begin());
    return true;
  }

  /// Judges the waiting positions by those explored so far, with a wide margin.
  void refuse_if_hopeless() const {
    constexpr std::size_t fair_sample = 4;
    constexpr double margin = 16;
    if (explored_ < fair_sample || is_widening_) return;
    const double moves_each =
        static_cast<double>(graph().move_count()) / static_cast<double>(explored_);
    const double bytes =
        moves_each * static_cast<double>(inside_.size()) * GameGraph::bytes_per_target;
    if (bytes / margin > static_cast<double>(budget_.memory_left())) {
      const Reservation too_large(budget_, "at this rate, the graph of positions", bytes);
    }
  }

  [[nodiscard]] bool is_answered(bool with_fastest_move) const {
    if (!analysis_) return false;
    const auto is_settled = [&](Node node) {
      return goes_backward_ ? analysis_->verdict(node).outcome != Outcome::unknown
                            : analysis_->is_folded(node);
    };
    for (Node root = 0; root < root_count_; ++root) {
      const Verdict found = analysis_->verdict(root);
      const bool wins = found.outcome == Outcome::win;
      const bool needs_turns = (needs_.turns || (with_fastest_move && wins)) && goes_backward_;
      const auto targets = graph().targets(root);
      if (!is_settled(root) || (needs_turns && found.turns.is_unknown()) ||
          !analysis_->is_folded(root) ||
          (needs_.all_moves && wins && !std::all_of(targets.begin(), targets.end(), is_settled))) {
        return false;
      }
    }
    return true;
  }

  static constexpr std::int64_t steps_for_a_node = 30;
  /// Far enough inside the language's limit that a move's arithmetic still fits.
  static constexpr std::int64_t widest_horizon = rules::max_value_bits / 16;

  std::unique_ptr<Explorer> explorer_;
  const Request& request_;
  Needs needs_;
  const Searches& searches_;
  bool goes_backward_;
  std::optional<Retrograde> analysis_;
  Node root_count_ = 0;
  Node queued_ = 0;
  std::size_t explored_ = 0;
  std::size_t enough_ = 0;  // The size at which this round ends.
  bool has_progressed_ = false;
  std::int64_t horizon_ = 6;  // In binary digits.
  bool is_widening_ = false;
  std::queue<Node> inside_;
  std::map<std::int64_t, std::queue<Node>> beyond_;
};

}  // namespace

std::unique_ptr<Searcher> search_graph(const rules::Rules& rules, const Request& request,
                                       const Searches& searches,
                                       std::unique_ptr<Explorer> explorer) {
  return std::make_unique<GraphSearch>(rules, request, searches, std::move(explorer));
}

}  // namespace whowins::search
