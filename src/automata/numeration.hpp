#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/integer.hpp"

namespace whowins::automata {

/// The most significant first.
using Digits = std::vector<std::uint8_t>;

/// A way to write the numbers 0, 1, 2, ... in digits: greedily, over place values that start at 1
/// and go on by U(k + 2) = a U(k + 1) + b U(k). Their ratio tends to a Pisot number, which is what
/// lets an automaton add (Frougny, 1992). There are three families:
///
///   b = 0         base a
///   1 <= b <= a   U(1) = a + 1; the digit a is followed by one below b. With b = 1 this is an
///                 Ostrowski numeration of [1; a, a, ...], and Fibonacci's when a = 1 too.
///   b = -1        U(1) = a >= 3; between two digits a - 1 stands one below a - 2.
class Numeration {
 public:
  static constexpr int max_digits = 16;

  static std::optional<Numeration> with_recurrence(std::int64_t a, std::int64_t b);
  static Numeration base(int radix) { return with_recurrence(radix, 0).value(); }
  static Numeration ostrowski(int quotient) { return with_recurrence(quotient, 1).value(); }
  static Numeration fibonacci() { return ostrowski(1); }

  [[nodiscard]] int a() const { return a_; }
  [[nodiscard]] int b() const { return b_; }
  [[nodiscard]] bool is_base() const { return b_ == 0; }
  /// How many different digits there are, which is also the place value U(1).
  [[nodiscard]] int digits() const { return b_ > 0 ? a_ + 1 : a_; }
  /// "base 2", "the Fibonacci numeration with place values 1, 2, 3, 5, 8, ...".
  [[nodiscard]] std::string name() const;

  /// What the digits so far allow next. Every word starts `free`; `broken` ones are not greedy.
  enum class Spelling : std::uint8_t { free, limited, broken };
  [[nodiscard]] Spelling after(Spelling spelling, int digit) const;

  /// With no leading zero, so none at all for 0. `number` must not be negative.
  [[nodiscard]] Digits write(const Integer& number) const;
  [[nodiscard]] Integer read(std::span<const std::uint8_t> digits) const;

  bool operator==(const Numeration&) const = default;

 private:
  Numeration(int a, int b) : a_(a), b_(b) {}

  int a_;
  int b_;
};

}  // namespace whowins::automata
