#pragma once

#include "check/linear_conditions.hpp"
#include "check/linear_solution.hpp"

namespace whowins::check {

/// What a linear solution says, as sets of states.
struct LinearSets {
  IntegerSet lost;
  IntegerSet won;
  IntegerSet drawn;
  /// States followed by their Grundy values, or lost ones by their ranks.
  IntegerSet values{};
  std::vector<Layer> layers{};
};

/// What a solution without layers says inside `region`. Throws `NotLinear`.
LinearSets read_sets(const LinearSolution& solution, const Formulas& formulas,
                     const LinearGame& game, const IntegerSet& region);

/// Throws `Rejected` unless the solution is true, given that play always ends if it
/// `needs_ranking`. With a modulus, the sets cover only the first few periods, and with
/// a precision they are empty.
LinearSets check_solution(const LinearSolution& solution, Subject& subject, const LinearGame& game,
                          Budget& budget);

}  // namespace whowins::check
