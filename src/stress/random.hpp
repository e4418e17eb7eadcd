#pragma once

#include <cstdint>
#include <random>
#include <utility>
#include <vector>

#include "core/integer.hpp"

namespace whowins::stress {

/// A seed gives the same choices with every standard library, which its distributions would not.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  std::size_t below(std::size_t count) { return engine_() % count; }

  /// Both ends are included.
  Integer between(const Integer& low, const Integer& high) {
    constexpr std::int64_t chunk = std::int64_t{1} << 62;
    const Integer count = high - low + 1;
    Integer number;
    for (Integer reach = 1; reach < count * chunk; reach *= chunk) {
      number = number * chunk + static_cast<std::int64_t>(below(chunk));
    }
    return low + number % count;
  }

  /// The same with one draw where the range is short of a word, and so other choices for a seed.
  Integer quickly_between(const Integer& low, const Integer& high) {
    constexpr int fair_bits = 60;
    const Integer count = high - low + 1;
    if (count.bit_length() > fair_bits) return between(low, high);
    return low + static_cast<std::int64_t>(below(static_cast<std::size_t>(count.word())));
  }

  /// From 0 to `most`, with every number of binary digits as likely as any other.
  Integer of_any_length(const Integer& most) {
    const Integer top(most.to_mpz() >> below(static_cast<std::size_t>(most.bit_length()) + 1));
    return between(top / 2, top);
  }

  template <typename Item>
  void shuffle(std::vector<Item>& items) {
    for (std::size_t left = items.size(); left > 1; --left) {
      std::swap(items[left - 1], items[below(left)]);
    }
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace whowins::stress
