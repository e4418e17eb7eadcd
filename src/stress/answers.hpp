#pragma once

#include "solve/solver.hpp"
#include "stress/inputs.hpp"

namespace whowins::stress {

/// The judge's output, or none if the steps or the memory are too few. Where the rules fail, it
/// throws an `Error` that shows the input.
std::optional<std::string> answer_to(const ValidInput& input, solve::Solver& solver,
                                     Budget& budget);

/// The input whose start is where a winning move leads, and so a loss, however rare those are. None
/// unless it has one case, whose start is won and can be written back into the input.
std::optional<ValidInput> after_a_winning_move(const ValidInput& input, InputMaker& maker,
                                               solve::Solver& solver, Budget& budget);

}  // namespace whowins::stress
