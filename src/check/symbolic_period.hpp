#pragma once

#include "check/linear_game.hpp"
#include "check/linear_solution.hpp"

/// For formulas such as `n % (K + 1) == 0`, which are not linear but repeat with the rules.
namespace whowins::check {

/// Whether the formulas repeat with their modulus along a coordinate whose range has a fixed end
/// in that direction.
bool can_fold(const Subject& subject, const LinearGame& game, const Formulas& formulas,
              std::size_t coordinate, int direction);

/// States such that, if the formulas meet the conditions of a proof there, they do everywhere.
IntegerSet deciding_states(const Subject& subject, const LinearGame& game, const Formulas& formulas,
                           const std::map<std::string, int>& directions);

}  // namespace whowins::check
