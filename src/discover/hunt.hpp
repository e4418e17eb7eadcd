#pragma once

#include <optional>
#include <string>

#include "discover/task.hpp"

namespace whowins::discover {

/// What comparing a claim with a search has shown.
struct Hunt {
  std::optional<check::State> counterexample{};
  /// False in the rare case that the search could not cover all the smaller states.
  bool is_smallest = true;
  /// Where the claim holds, if it has no counterexample.
  std::string region{};
  std::size_t states = 0;
};

/// Searches the states nearest to 0, more of them at each effort. Throws `OutOfSteps` if slow.
Hunt hunt(const Study& subject, const Claim& claim, int effort, Budget& budget);

/// Whether a claim about outcomes is false in the far larger table that linear rules allow. False
/// too if there is no such table.
bool fails_in_linear_table(Study& subject, const Claim& claim, Budget& budget);

/// What the claim says of a state: "win", "lose", "draw", both of the last two, or a number.
std::string claimed_at(const Study& subject, const Claim& claim, const check::State& state,
                       Budget& budget);

}  // namespace whowins::discover
