#pragma once

#include "infer/guess.hpp"

namespace whowins::emit {

/// A problem whose output is a formula that is only checked, and which has no game left to solve.
struct Guessed {
  rules::Rules rules;
  infer::Guess guess;
};

/// None if no formula is found, or the budget ends.
std::optional<Guessed> guessed(const rules::Rules& rules, Budget& budget);

}  // namespace whowins::emit
