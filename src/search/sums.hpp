#pragma once

#include "search/engines.hpp"

namespace whowins::search {

/// Solves a request that has no sums, and asks for no turns or misere play where there are splits.
using PartSolver = FunctionRef<Solved(const rules::Rules&, const Request&)>;

/// Solves any request: sums and splits by the xor of Grundy values from `solve_parts`, and by a
/// search of the whole sum for turns and under misere. Refuses sums that the language forbids.
Solved solve_with_sums(const rules::Rules& rules, const Request& request, Budget& budget,
                       PartSolver solve_parts);

/// Throws, with the reason, if `request` has sums and the rules forbid them.
void require_sums_allowed(const rules::Rules& rules, const Request& request);

}  // namespace whowins::search
