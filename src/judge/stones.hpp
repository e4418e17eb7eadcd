#pragma once

#include <string_view>

#include "core/integer.hpp"
#include "whowins/outcome.hpp"

namespace whowins::judge {

/// Romeo's result. Throws `Error` when M, K or L is outside 1..N, or when M = L.
Outcome stones_outcome(const Integer& n, const Integer& m, const Integer& k, const Integer& l);

constexpr std::string_view stones_winner(Outcome outcome) {
  if (outcome == Outcome::draw) return "Draw";
  return outcome == Outcome::win ? "Romeo" : "Strangelet";
}

}  // namespace whowins::judge
