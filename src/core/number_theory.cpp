// Primes by a sieve for small numbers and Miller-Rabin beyond; factors by trial division and
// Pollard's rho. Tested in tests/core/core_test.cpp.
#include "core/number_theory.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>

namespace whowins {
namespace {

using Word = std::uint64_t;
__extension__ using DoubleWord = unsigned __int128;

constexpr Word sieve_size = 1 << 21;

/// The least prime factor of the odd number 2i + 1, or 0 when it is prime.
const std::vector<std::uint16_t>& least_odd_factors() {
  static const std::vector<std::uint16_t> table = [] {
    std::vector<std::uint16_t> factors(sieve_size / 2);
    for (Word p = 3; p * p < sieve_size; p += 2) {
      if (factors[p / 2] != 0) continue;
      for (Word i = p * p / 2; i < factors.size(); i += p) {
        if (factors[i] == 0) factors[i] = static_cast<std::uint16_t>(p);
      }
    }
    return factors;
  }();
  return table;
}

Word multiply_mod(Word a, Word b, Word modulus) {
  if (modulus >> 32 == 0) return a * b % modulus;
  return static_cast<Word>(static_cast<DoubleWord>(a) * b % modulus);
}

bool is_strong_probable_prime(Word n, Word base) {
  const int twos = std::countr_zero(n - 1);
  Word x = 1;
  for (Word exponent = (n - 1) >> twos; exponent != 0; exponent /= 2) {
    if (exponent % 2 == 1) x = multiply_mod(x, base, n);
    base = multiply_mod(base, base, n);
  }
  if (x == 1) return true;
  for (int i = 0; i < twos; ++i, x = multiply_mod(x, x, n)) {
    if (x == n - 1) return true;
  }
  return false;
}

/// A factor of the odd composite `n`, other than 1 and `n`.
Word find_factor(Word n) {
  for (Word p = 3; p < 200; p += 2) {
    if (n % p == 0) return p;
  }
  for (Word offset = 1;; ++offset) {
    const auto advance = [&](Word x) { return (multiply_mod(x, x, n) + offset) % n; };
    Word slow = 2;
    Word fast = 2;
    Word factor = 1;
    while (factor == 1) {
      slow = advance(slow);
      fast = advance(advance(fast));
      factor = std::gcd(slow > fast ? slow - fast : fast - slow, n);
    }
    if (factor != n) return factor;
  }
}

/// Some prime factor of `n` > 1.
Word prime_factor(Word n) {
  if (n % 2 == 0) return 2;
  while (n >= sieve_size) {
    if (is_prime(static_cast<std::int64_t>(n))) return n;
    n = find_factor(n);
  }
  const Word least = least_odd_factors()[n / 2];
  return least == 0 ? n : least;
}

}  // namespace

bool is_prime(std::int64_t n) {
  if (n < 3 || n % 2 == 0) return n == 2;
  const auto odd = static_cast<Word>(n);
  if (odd < sieve_size) return least_odd_factors()[odd / 2] == 0;
  // The first twelve primes witness every composite below 2^64 (Sorenson and Webster).
  constexpr std::array<Word, 12> bases{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
  if (std::any_of(bases.begin(), bases.end(), [&](Word p) { return odd % p == 0; })) return false;
  const auto passes = [&](Word base) { return is_strong_probable_prime(odd, base); };
  // Three are enough below 2^32 (Jaeschke).
  if (odd >> 32 == 0) return passes(2) && passes(7) && passes(61);
  return std::all_of(bases.begin(), bases.end(), passes);
}

void list_divisors(std::int64_t n, std::vector<std::int64_t>& divisors) {
  divisors.clear();
  if (n == 0) return;
  divisors.push_back(1);
  while (n > 1) {
    const auto prime = static_cast<std::int64_t>(prime_factor(static_cast<Word>(n)));
    const std::size_t without_prime = divisors.size();
    for (; n % prime == 0; n /= prime) {
      const std::size_t end = divisors.size();
      for (std::size_t i = end - without_prime; i < end; ++i) {
        divisors.push_back(divisors[i] * prime);
      }
    }
  }
  std::sort(divisors.begin(), divisors.end());
}

std::int64_t integer_root(std::int64_t n) {
  const auto square = static_cast<Word>(n);
  auto root = static_cast<Word>(std::sqrt(static_cast<double>(n)));
  while (root * root > square) --root;
  while ((root + 1) * (root + 1) <= square) ++root;
  return static_cast<std::int64_t>(root);
}

}  // namespace whowins
