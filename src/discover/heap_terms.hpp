#pragma once

#include <cstdint>
#include <vector>

#include "check/natural_game.hpp"

namespace whowins::discover {

/// A simple function of a `NaturalGame`'s variables: factor * x + other_factor * other + shift,
/// then `% modulus`, `/ divisor` and `% last_modulus`. Or else a list of values that repeats.
struct Term {
  std::size_t x = 0;
  std::int64_t factor = 1;
  std::size_t other = 0;
  std::int64_t other_factor = 0;
  std::int64_t shift = 0;
  std::int64_t modulus = 0;
  std::int64_t divisor = 1;
  std::int64_t last_modulus = 0;
  /// By x, if not empty. Its last `modulus` values repeat for ever.
  std::vector<std::int64_t> listed{};

  bool operator==(const Term&) const = default;

  /// Negative where the term makes no sense.
  [[nodiscard]] std::int64_t at(const std::vector<std::int64_t>& point) const;
  /// 0 for the term that is always 0.
  [[nodiscard]] int complexity() const;
  [[nodiscard]] rules::Expr to_expr(const check::NaturalGame& game) const;
};

/// The Grundy values that everyday rules give the heap `x`, or a gap beside it. No modulus passes
/// `extent`, since a table of that size could not show it.
std::vector<Term> heap_terms(const check::NaturalGame& game, std::size_t x, std::int64_t extent,
                             Budget& budget);

/// The heap, a little shifted or scaled.
std::vector<Term> scaled_terms(std::size_t x);

}  // namespace whowins::discover
