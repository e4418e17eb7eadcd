#pragma once

#include <array>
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
/// and go on by U(k) = a U(k - 1) + b U(k - 2) + c U(k - 3). Their ratio tends to a Pisot number,
/// which is what lets an automaton add (Frougny, 1992). There are four families, and c is 0 in the
/// first three:
///
///   b = 0         base a
///   1 <= b <= a   U(1) = a + 1; the digit a is followed by one below b. With b = 1 this is an
///                 Ostrowski numeration of [1; a, a, ...], and Fibonacci's when a = 1 too.
///   b = -1        U(1) = a >= 3; between two digits a - 1 stands one below a - 2.
///   c >= 1        0 <= b <= a, and c <= b or c = 1. U(1) = a + 1 and U(2) = a U(1) + b + 1; any
///                 three digits come before "abc" in a dictionary. Tribonacci's is 1, 1, 1.
class Numeration {
 public:
  static constexpr int max_digits = 16;

  static std::optional<Numeration> with_recurrence(std::int64_t a, std::int64_t b,
                                                   std::int64_t c = 0);
  static Numeration base(int radix) { return with_recurrence(radix, 0).value(); }
  static Numeration ostrowski(int quotient) { return with_recurrence(quotient, 1).value(); }
  static Numeration fibonacci() { return ostrowski(1); }
  static Numeration tribonacci() { return with_recurrence(1, 1, 1).value(); }

  [[nodiscard]] int a() const { return a_; }
  [[nodiscard]] int b() const { return b_; }
  [[nodiscard]] int c() const { return c_; }
  /// How many place values give the next: 2, also in a base, or 3.
  [[nodiscard]] std::size_t order() const { return c_ == 0 ? 2 : 3; }
  [[nodiscard]] bool is_base() const { return b_ == 0 && c_ == 0; }
  [[nodiscard]] bool is_ostrowski() const { return b_ == 1 && c_ == 0; }
  /// How many different digits there are, which is also the place value U(1).
  [[nodiscard]] int digits() const { return b_ > 0 || c_ > 0 ? a_ + 1 : a_; }
  /// "base 2", "the Fibonacci numeration with place values 1, 2, 3, 5, 8, ...".
  [[nodiscard]] std::string name() const;

  /// What the digits so far allow next. Every word starts `free`; `broken` ones are not greedy.
  enum class Spelling : std::uint8_t { free, limited, broken, twice_limited };
  [[nodiscard]] Spelling after(Spelling spelling, int digit) const;

  /// Appends the next place value. The list may start empty.
  template <typename Number>
  void add_place(std::vector<Number>& places) const {
    const std::size_t k = places.size();
    if (k < 2) return places.push_back(k == 0 ? 1 : digits());
    const Number last = c_ == 0 ? 0 : k == 2 ? 1 : c_ * places[k - 3];
    places.push_back(a_ * places[k - 1] + b_ * places[k - 2] + last);
  }

  /// With k digits to come, those so far are worth the sum of `head[i]` times U(k + i).
  using Head = std::array<std::int64_t, 3>;
  [[nodiscard]] Head after(const Head& head, std::int64_t digit) const {
    if (c_ == 0) return {b_ * head[1] + digit, a_ * head[1] + head[0], 0};
    return {c_ * head[2] + digit, b_ * head[2] + head[0], a_ * head[2] + head[1]};
  }

  /// With no leading zero, so none at all for 0. `number` must not be negative.
  [[nodiscard]] Digits write(const Integer& number) const;
  [[nodiscard]] Integer read(std::span<const std::uint8_t> digits) const;

  bool operator==(const Numeration&) const = default;

 private:
  Numeration(int a, int b, int c) : a_(a), b_(b), c_(c) {}
  [[nodiscard]] Digits write_by_three(mpz_class rest) const;

  int a_;
  int b_;
  int c_;
};

}  // namespace whowins::automata
