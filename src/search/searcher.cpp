#include "search/searcher.hpp"

#include "search/reach.hpp"

namespace whowins::search {

Problem::Problem(const rules::Rules& game, const Request& asked)
    : rules(game), request(asked), hull(game.has_list_coordinates() ? Window() : asked.hull()) {
  Needs needs = asked.needs;
  needs.grundy = needs_grundy();
  needs.score = game.has_scores();
  searches = &searches_that_give(needs);
}

const Window& Problem::reach() const {
  if (!reach_) reach_ = likely_reach(rules, hull);
  return *reach_;
}

void Problem::require_only_outcomes() const {
  if (request.needs.turns) throw plan::Declined("it does not count turns");
  if (needs_grundy()) throw plan::Declined("it does not find Grundy values");
}

}  // namespace whowins::search
