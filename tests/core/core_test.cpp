#include <gtest/gtest.h>

#include <filesystem>
#include <limits>
#include <vector>

#include "core/budget.hpp"
#include "core/integer.hpp"
#include "core/text.hpp"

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
  EXPECT_THROW(brief.tick(1'000'000), OutOfTime);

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
