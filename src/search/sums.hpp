#pragma once

#include "search/searcher.hpp"

namespace whowins::search {

/// Where there are sums or splits, the request for the Grundy values of all the parts.
std::optional<Request> request_for_parts(const rules::Rules& rules, const Request& request);
/// Where whole sums must be searched, for turns or under misere, the same game under normal play.
std::unique_ptr<rules::Rules> normal_play_for(const rules::Rules& rules, const Request& request);

/// The parts' Grundy values under normal play, which also show whether play always ends.
struct NormalPlay {
  std::shared_ptr<rules::Rules> rules;
  std::shared_ptr<Solution> parts;
};
std::unique_ptr<Searcher> start_whole_sums(const rules::Rules& rules, const Request& request,
                                           NormalPlay normal, Budget& budget);

/// Throws unless play from each part of the request is sure to end, where that is known.
void require_play_to_end(const rules::Rules& rules, const Request& request, Solution& parts,
                         Budget& budget);
/// The error for a result that pairs of equal parts, which were left out, would change.
Error too_many_copies();
/// Throws, with the reason, if `request` has sums and the rules forbid them.
void require_sums_allowed(const rules::Rules& rules, const Request& request);

}  // namespace whowins::search
