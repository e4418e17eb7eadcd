#pragma once

#include <map>
#include <optional>
#include <vector>

#include "count/digit_walk.hpp"
#include "whowins/outcome.hpp"

namespace whowins::count {

/// A histogram has a place for each Grundy value below this.
constexpr std::int64_t most_grundy_values = 1 << 24;
/// The value itself. Throws an `Error` of kind `limit` if it has no place.
std::int64_t place_in_histogram(const Integer& grundy);

/// All that sums need to know of some positions. For each mask of so many `bits`, its *balance* is
/// the number of positions whose Grundy values have an even number of its bits, less the others.
struct Spectrum {
  Integer positions{};
  std::int64_t bits = 0;
  /// How many masks have each balance.
  std::map<Integer, Integer> masks{};
};

/// From the number of positions with each Grundy value.
Spectrum spectrum_of(std::vector<Integer> histogram, Budget& budget);
/// From walks in base 2 on the same tracks, one of which is the Grundy value. The points of a
/// piece count once, or as often as its `copies`.
Spectrum spectrum_of(const std::vector<check::Conjunction>& pieces, const Tracks& tracks,
                     std::size_t grundy, Budget& budget, std::vector<Integer> copies = {});

/// Choices of so many positions, with repeats, to be played side by side.
struct Tuples {
  Integer parts;
  bool is_unordered = false;
  /// The counts below are reduced by it.
  std::optional<Integer> modulus{};

  [[nodiscard]] Integer all(const Integer& positions, Budget& budget) const;
  [[nodiscard]] Integer with(Outcome outcome, const Spectrum& spectrum, Budget& budget) const;
};

}  // namespace whowins::count
