#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <limits>
#include <vector>

#include "core/budget.hpp"
#include "core/integer.hpp"
#include "core/number_theory.hpp"
#include "core/text.hpp"
#include "files/output_files.hpp"

namespace whowins {
namespace {

TEST(Integer, AgreesWithGmpAroundTheEdgesOfAWord) {
  std::vector<mpz_class> values;
  for (const int bits : {0, 2, 31, 32, 62, 63, 64, 100}) {
    for (const int offset : {-1, 0, 1}) {
      values.emplace_back((mpz_class(1) << bits) + offset);
      values.emplace_back(-values.back());
    }
  }
  for (const mpz_class& a : values) {
    for (const mpz_class& b : values) {
      const Integer x(a);
      const Integer y(b);
      EXPECT_EQ((x + y).to_mpz(), a + b);
      EXPECT_EQ((x - y).to_mpz(), a - b);
      EXPECT_EQ((x * y).to_mpz(), a * b);
      EXPECT_EQ((x ^ y).to_mpz(), a ^ b);
      EXPECT_EQ(x < y, a < b);
      EXPECT_EQ(x == y, a == b);
      if (b == 0) continue;
      mpz_class quotient;
      mpz_fdiv_q(quotient.get_mpz_t(), a.get_mpz_t(), b.get_mpz_t());
      EXPECT_EQ((x / y).to_mpz(), quotient);
      EXPECT_EQ((x % y).to_mpz(), a - quotient * b);
    }
  }
}

TEST(NumberTheory, FindsPrimesAsGmpDoes) {
  constexpr std::int64_t largest = std::numeric_limits<std::int64_t>::max();
  // Around zero, the end of the sieve, 2^32 and the largest word.
  for (const std::int64_t last : {2000L, (1L << 21) + 1000, (1L << 32) + 1000, largest}) {
    for (std::int64_t back = 0; back < 2010; ++back) {
      const std::int64_t n = last - back;
      ASSERT_EQ(is_prime(n), n > 0 && mpz_probab_prime_p(mpz_class(n).get_mpz_t(), 30) != 0) << n;
    }
  }
  // The least composites that pass the tests of the first 3, 4, 5, 6, 8 and 11 primes (OEIS
  // A014233).
  for (const std::int64_t n : {25326001L, 3215031751L, 2152302898747L, 3474749660383L,
                               341550071728321L, 3825123056546413051L}) {
    EXPECT_FALSE(is_prime(n)) << n;
  }
}

TEST(NumberTheory, ListsDivisors) {
  std::vector<std::int64_t> found;
  for (std::int64_t n = 0; n <= 1000; ++n) {
    std::vector<std::int64_t> expected;
    for (std::int64_t d = 1; d <= n; ++d) {
      if (n % d == 0) expected.push_back(d);
    }
    list_divisors(n, found);
    ASSERT_EQ(found, expected) << n;
  }
  constexpr std::int64_t p = 2147483647;
  constexpr std::int64_t q = 1000000007;
  list_divisors(p * q, found);
  EXPECT_EQ(found, (std::vector<std::int64_t>{1, q, p, p * q}));
  list_divisors(p * p, found);
  EXPECT_EQ(found, (std::vector<std::int64_t>{1, p, p * p}));
  list_divisors(1'000'000'000'000'000'000, found);
  EXPECT_EQ(found.size(), 19U * 19U);
  EXPECT_TRUE(std::is_sorted(found.begin(), found.end()));
}

TEST(NumberTheory, RoundsRootsAndQuotientsDown) {
  for (const std::int64_t root : {1L, 2L, 94906266L, 1000000007L, 3037000499L}) {
    EXPECT_EQ(integer_root(root * root), root);
    EXPECT_EQ(integer_root(root * root - 1), root - 1);
  }
  EXPECT_EQ(integer_root(std::numeric_limits<std::int64_t>::max()), 3037000499);
  EXPECT_EQ(floor_divide(-7, 2), -4);
  EXPECT_EQ(floor_divide(-8, 2), -4);
  EXPECT_EQ(floor_divide(7, 2), 3);
}

TEST(Budget, ChargesMemoryWhileAReservationLives) {
  Limits limits;
  limits.memory_bytes = 1000;
  const Budget budget(limits);
  {
    const Reservation first(budget, "a table", 600);
    EXPECT_THROW(Reservation(budget, "another", 600), OutOfMemory);
  }
  EXPECT_EQ(budget.memory_left(), 1000U);
  EXPECT_THROW(Reservation(budget, "all", std::numeric_limits<double>::infinity()), OutOfMemory);
}

TEST(Budget, StopsAfterItsStepsOrOnRequest) {
  Budget brief = Budget().with_steps(10);
  EXPECT_THROW(brief.tick(1'000'000), OutOfSteps);

  const std::atomic<bool> stop = true;
  Limits limits;
  limits.stop = &stop;
  EXPECT_THROW(Budget(limits).check(), Error);
}

TEST(Text, ReplacesAFileAndRefusesOneThatIsTooLong) {
  const std::string path = testing::TempDir() + "whowins-text-test";
  replace_file(path, "old");
  replace_file(path, "newer");
  EXPECT_EQ(read_file(path, 5), "newer");
  EXPECT_THROW(read_file(path, 4), Error);
  std::filesystem::remove(path);
}

}  // namespace
}  // namespace whowins
