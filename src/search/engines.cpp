#include "search/engines.hpp"

#include "search/reference.hpp"
#include "search/sums.hpp"

namespace whowins::search {

Solved solve(const rules::Rules& rules, const Request& request, Budget& budget) {
  return solve_by_reference(rules, request, budget);
}

Solved solve_by_reference(const rules::Rules& rules, const Request& request, Budget& budget) {
  return solve_with_sums(rules, request, budget, [&](const auto& game, const Request& parts) {
    return Solved{solve_plainly(game, parts, budget), "reference", {"reference: it was asked for"}};
  });
}

}  // namespace whowins::search
