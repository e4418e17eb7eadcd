#include "rules/features.hpp"
#include "search/general.hpp"
#include "search/scores.hpp"
#include "search/win_or_lose.hpp"

namespace whowins::search {

const Searches& searches_that_give(const Needs& needs) {
  if (needs.score) return searches_for<Scores<std::int64_t>, Scores<Integer>>;
  // The first that gives all that is needed is the cheapest.
  static constexpr std::pair<Needs, const Searches*> valuations[] = {
      {{}, &searches_for<Outcomes>},
      {{.turns = true}, &searches_for<Turns>},
      {{.grundy = true}, &searches_for<Grundy>},
      {{.turns = true, .grundy = true}, &searches_for<Both<Turns, Grundy>>},
  };
  for (const auto& [given, searches] : valuations) {
    if (given.turns >= needs.turns && given.grundy >= needs.grundy) return *searches;
  }
  throw plan::Declined("no valuation gives all that is needed");
}

std::unique_ptr<Searcher> start_table(const Problem& problem, Budget& budget) {
  return problem.searches->start_table(problem, budget);
}

std::unique_ptr<Searcher> start_memo(const Problem& problem, Budget& budget) {
  if (!unread_feature(problem.rules, rules::Features{false, true, true, true}))
    throw plan::Declined("the position holds no list");
  return problem.searches->start_memo(problem, budget);
}

}  // namespace whowins::search
