#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "plan/pace.hpp"
#include "search/game_graph.hpp"
#include "search/solution.hpp"
#include "search/valuation.hpp"

namespace whowins::search {

class Problem;
class Searcher;
using StartSearcher = std::unique_ptr<Searcher>(const Problem&, Budget&);
/// Gives none for a node that depends on what is unexplored.
using NodeValues = std::function<std::optional<Verdict>(GameGraph::Node)>;

/// The parts of the general searches that depend on the valuation. See `searches_for`.
struct Searches {
  Backward backward;
  StartSearcher* start_table;
  StartSearcher* start_memo;
  NodeValues (*fold)(const GameGraph&, const Predecessors&, Budget&);
};
const Searches& searches_that_give(const Needs& needs);

/// What the engines are asked: bound rules, and a request with no sums. Both must outlive it.
class Problem {
 public:
  Problem(const rules::Rules& game, const Request& asked);

  /// A guess at a window around all that play can reach.
  [[nodiscard]] const Window& reach() const;
  [[nodiscard]] bool needs_grundy() const {
    return (request.needs.grundy || rules.has_splits()) && !rules.why_no_grundy();
  }
  /// Declines a request for more than outcomes.
  void require_only_outcomes() const;

  const rules::Rules& rules;
  const Request& request;
  Window hull;  // Empty where positions hold lists.
  const Searches* searches;

 private:
  mutable std::optional<Window> reach_;
};

/// An engine at work, and then what it has found. Making one only reads the rules, and declines if
/// they have another shape. It needs its `Problem` until it is done.
class Searcher : public Solution, public plan::Trial {
 public:
  using Solution::Solution;

  [[nodiscard]] plan::Forecast forecast() const override { return forecast_; }

 protected:
  plan::Forecast forecast_;
};

}  // namespace whowins::search
