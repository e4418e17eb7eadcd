#pragma once

#include "problem/input.hpp"
#include "solve/solver.hpp"

namespace whowins::problem {

/// Whether it is a parameter that the game itself needs, and not only its start or its output.
bool is_of_the_game(const rules::Field& field, const rules::Rules& rules);

/// Throws an `Error` that names `source` and the line, if the input breaks a `require`.
void require_promises(const rules::Rules& rules, const Input& input, const std::string& source,
                      Budget& budget);

/// All the output for an input that keeps its promises. Throws an `Error` of kind `limit` if a
/// result is not known, and of kind `bad_input` if the rules fail or the start is out of range.
std::string answer(solve::Solver& solver, const Input& input, const std::string& source,
                   Budget& budget);

}  // namespace whowins::problem
