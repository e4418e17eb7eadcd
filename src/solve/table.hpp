#pragma once

#include "solve/ranges.hpp"
#include "whowins/table.hpp"

namespace whowins::solve {

/// What an engine must find for `value`. Throws where the rules have no Grundy values.
search::Needs needs_for(Value value, const rules::Rules& rules);

/// For any value but the outcome.
Measure measure_in(const Verdict& verdict, Value value);

Table make_table(Solver& solver, const Ranges& ranges, const TableOptions& request, Budget& budget);

/// Solves every cell of one or two axes, and tallies the results by blocks with these sides.
Blocks take_survey(Solver& solver, const Ranges& ranges, Value value,
                   const std::array<Integer, 2>& sides, Budget& budget);

}  // namespace whowins::solve
