#pragma once

#include <cstdint>
#include <vector>

namespace whowins {

/// Exact for every word; false below 2.
bool is_prime(std::int64_t n);

/// Replaces `divisors` with those of `n` >= 0, in rising order; none for 0.
void list_divisors(std::int64_t n, std::vector<std::int64_t>& divisors);

/// The square root of `n` >= 0, rounded down.
std::int64_t integer_root(std::int64_t n);

/// `a / b` rounded down, for `b` > 0.
constexpr std::int64_t floor_divide(std::int64_t a, std::int64_t b) {
  return a / b - (a % b < 0 ? 1 : 0);
}

}  // namespace whowins
