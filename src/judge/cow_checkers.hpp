#pragma once

#include <string_view>

#include "core/integer.hpp"
#include "whowins/outcome.hpp"

namespace whowins::judge {

/// Bessie's result with the piece at (x, y). The caller keeps both from being negative.
Outcome cow_checkers_outcome(const Integer& x, const Integer& y);

constexpr std::string_view cow_checkers_winner(Outcome outcome) {
  return outcome == Outcome::win ? "Bessie" : "Farmer John";
}

}  // namespace whowins::judge
