#pragma once

#include "check/linear_game.hpp"
#include "check/linear_solution.hpp"

namespace whowins::check {

/// Where a solution that is not of Grundy values gives this outcome.
Term condition_for(Outcome outcome, const LinearSolution& solution, const Formulas& formulas);

/// For rules or formulas that are not linear, and a solution with no layers or rank. Throws
/// `BadWitness` unless the facts of the game's precision show that the solution follows from
/// itself.
void check_by_facts(const LinearSolution& solution, const Formulas& formulas,
                    const Subject& subject, const LinearGame& game);

}  // namespace whowins::check
