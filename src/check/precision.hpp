#pragma once

#include <compare>

namespace whowins::check {

/// How much the checker says about values that are not linear. Every choice is sound, and a higher
/// one proves more at a greater cost.
struct Precision {
  static constexpr int most_reach = 8;
  static constexpr int most_modulus = 64;

  /// A product is known exactly where a factor is no larger. With 0, all must be linear.
  int reach = 0;
  /// Remainders by this number are followed.
  int modulus = 1;
  /// Whether to speak of bits and powers of two, which only automata in base 2 can use.
  bool bits = false;

  [[nodiscard]] bool is_on() const { return reach > 0; }
  auto operator<=>(const Precision&) const = default;
};

}  // namespace whowins::check
