#pragma once

#include <gmpxx.h>

#include <compare>
#include <cstdint>
#include <memory>
#include <string>

namespace whowins {

/// An exact integer: a machine word while the value fits in one, and GMP beyond.
/// As in the rule language, `/` rounds down and `%` takes the divisor's sign; the caller
/// keeps divisors from being zero.
class Integer {
 public:
  Integer() = default;
  Integer(std::int64_t value) : word_(value) {}
  Integer(int value) : word_(value) {}
  explicit Integer(const mpz_class& value);
  Integer(const Integer& other) : word_(other.word_) {
    if (other.big_) big_ = std::make_unique<mpz_class>(*other.big_);
  }
  Integer(Integer&&) noexcept = default;
  Integer& operator=(const Integer& other) {
    if (this != &other) *this = Integer(other);
    return *this;
  }
  Integer& operator=(Integer&&) noexcept = default;
  ~Integer() = default;

  [[nodiscard]] bool is_word() const { return !big_; }
  /// The value, when `is_word()`; otherwise the nearest word.
  [[nodiscard]] std::int64_t word() const { return word_; }
  [[nodiscard]] mpz_class to_mpz() const { return big_ ? *big_ : mpz_class(word_); }
  /// The same without allocating, where `target` has held such a number before.
  void copy_to(mpz_class& target) const { big_ ? target = *big_ : target = word_; }
  [[nodiscard]] double to_double() const;
  [[nodiscard]] std::string to_string() const;
  /// The number of binary digits of the absolute value; 0 for 0.
  [[nodiscard]] std::int64_t bit_length() const;
  [[nodiscard]] std::size_t hash() const;

  friend Integer operator+(const Integer& a, const Integer& b) {
    std::int64_t sum = 0;
    if (both_words(a, b) && !__builtin_add_overflow(a.word_, b.word_, &sum)) return sum;
    return apply(mpz_add, a, b);
  }
  friend Integer operator-(const Integer& a, const Integer& b) {
    std::int64_t difference = 0;
    if (both_words(a, b) && !__builtin_sub_overflow(a.word_, b.word_, &difference)) {
      return difference;
    }
    return apply(mpz_sub, a, b);
  }
  friend Integer operator*(const Integer& a, const Integer& b) {
    std::int64_t product = 0;
    if (both_words(a, b) && !__builtin_mul_overflow(a.word_, b.word_, &product)) return product;
    return apply(mpz_mul, a, b);
  }
  friend Integer operator/(const Integer& a, const Integer& b) {
    if (!both_words(a, b) || b.word_ <= 0) return apply(mpz_fdiv_q, a, b);
    return a.word_ / b.word_ - (a.word_ % b.word_ < 0 ? 1 : 0);
  }
  friend Integer operator%(const Integer& a, const Integer& b) {
    if (!both_words(a, b) || b.word_ <= 0) return apply(mpz_fdiv_r, a, b);
    const std::int64_t remainder = a.word_ % b.word_;
    return remainder < 0 ? remainder + b.word_ : remainder;
  }
  friend Integer operator&(const Integer& a, const Integer& b) {
    return both_words(a, b) ? Integer(a.word_ & b.word_) : apply(mpz_and, a, b);
  }
  friend Integer operator|(const Integer& a, const Integer& b) {
    return both_words(a, b) ? Integer(a.word_ | b.word_) : apply(mpz_ior, a, b);
  }
  friend Integer operator^(const Integer& a, const Integer& b) {
    return both_words(a, b) ? Integer(a.word_ ^ b.word_) : apply(mpz_xor, a, b);
  }
  friend Integer operator-(const Integer& a) { return Integer() - a; }
  Integer& operator+=(const Integer& other) { return *this = *this + other; }
  Integer& operator-=(const Integer& other) { return *this = *this - other; }
  Integer& operator*=(const Integer& other) { return *this = *this * other; }

  friend std::strong_ordering operator<=>(const Integer& a, const Integer& b) {
    return both_words(a, b) ? a.word_ <=> b.word_ : compare(a, b) <=> 0;
  }
  friend bool operator==(const Integer& a, const Integer& b) {
    return a.word_ == b.word_ && (both_words(a, b) || compare(a, b) == 0);
  }

  friend Integer abs(const Integer& a) { return a.word_ < 0 ? -a : a; }
  friend Integer gcd(const Integer& a, const Integer& b) { return apply(mpz_gcd, a, b); }

 private:
  using GmpOperation = void (*)(mpz_ptr, mpz_srcptr, mpz_srcptr);
  static bool both_words(const Integer& a, const Integer& b) { return !a.big_ && !b.big_; }
  static Integer apply(GmpOperation operation, const Integer& a, const Integer& b);
  static int compare(const Integer& a, const Integer& b);

  std::int64_t word_ = 0;
  std::unique_ptr<mpz_class> big_;  // Set only when the value does not fit in `word_`.
};

/// A number for a message: only the ends of a very long one.
std::string shortened(const Integer& value);

}  // namespace whowins
