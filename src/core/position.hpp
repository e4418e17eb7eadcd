#pragma once

#include <optional>
#include <vector>

#include "core/integer.hpp"
#include "whowins/outcome.hpp"

namespace whowins {

/// One value for each coordinate of the rules. Where it matters who moves, `player` is the last.
/// A list is packed: see core/datum.hpp.
using Position = std::vector<Integer>;

/// Positions played side by side: a sum, or what a move leaves. A plain move leaves one part.
using Parts = std::vector<Position>;

/// A number of turns, a Grundy value or a score, any of which may not exist, or not be known.
struct Measure {
  enum class State : std::uint8_t { unknown, none, known };
  State state = State::unknown;
  Integer value;

  static Measure none() { return {State::none, 0}; }
  static Measure of(Integer value) { return {State::known, std::move(value)}; }
  [[nodiscard]] bool is_known() const { return state == State::known; }
  [[nodiscard]] bool is_unknown() const { return state == State::unknown; }
  bool operator==(const Measure&) const = default;
};

/// What is known of a position. A measure that nobody asked for may be left unknown.
struct Verdict {
  Outcome outcome = Outcome::unknown;
  Measure turns{};
  Measure grundy{};
  Measure score{};  // Known along with the outcome, in rules with scores.
};

/// That of a score.
inline Outcome outcome_by_sign(const auto& score) {
  return score > 0 ? Outcome::win : score < 0 ? Outcome::lose : Outcome::draw;
}

/// Where a move should lead: to this Grundy value if there is one, or else to this outcome.
struct Goal {
  Outcome outcome = Outcome::lose;
  std::optional<Integer> grundy{};
};

}  // namespace whowins
