#pragma once

#include <cstdint>

namespace whowins {

/// The result with best play, for the player to move. `unknown` is never a guess at the others.
enum class Outcome : std::uint8_t { unknown, win, lose, draw };

/// "unknown", "win", "lose" or "draw".
constexpr const char* to_string(Outcome outcome) {
  switch (outcome) {
    case Outcome::win: return "win";
    case Outcome::lose: return "lose";
    case Outcome::draw: return "draw";
    case Outcome::unknown: break;
  }
  return "unknown";
}

}  // namespace whowins
