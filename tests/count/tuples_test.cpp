#include "count/tuples.hpp"

#include <gtest/gtest.h>

#include <array>

#include "search/dice.hpp"

namespace whowins::test {
namespace {

/// How many choices of each size have each xor, by adding one part or one position at a time.
Integer lost_by_table(const std::vector<int>& values, std::size_t parts, bool is_unordered) {
  std::vector<std::array<Integer, 8>> ways(parts + 1);
  ways[0][0] = 1;
  const auto extend = [&](std::size_t size, int value) {
    for (int before = 0; before < 8; ++before) ways[size + 1][before ^ value] += ways[size][before];
  };
  for (std::size_t step = 0; step < parts * values.size(); ++step) {
    is_unordered ? extend(step % parts, values[step / parts])
                 : extend(step / values.size(), values[step % values.size()]);
  }
  return ways[parts][0];
}

TEST(Tuples, AgreeWithATableUnderEveryKindOfModulus) {
  const Integer large = std::int64_t{1'000'000'000'000'000'003};
  const std::optional<Integer> moduli[] = {std::nullopt, 1,     2,           12,           360,
                                           7 * 7 * 7,    large, large * 900, large * large};
  Budget budget;
  for (int seed = 0; seed < seed_count(72); ++seed) {
    Dice dice(seed);
    std::vector<int> values(dice.between(0, 25));
    std::vector<Integer> histogram(dice.between(1, 8));
    for (int& value : values) {
      value = static_cast<int>(dice.between(0, static_cast<int>(histogram.size()) - 1));
      histogram[value] += 1;
    }
    const count::Spectrum spectrum = count::spectrum_of(histogram, budget);
    const auto parts = dice.between(1, 30);
    const bool is_unordered = seed % 4 != 0;
    const Integer lost = lost_by_table(values, parts, is_unordered);
    const Integer all = lost_by_table(std::vector(values.size(), 0), parts, is_unordered);
    const std::optional<Integer>& modulus = moduli[seed % 9];
    const count::Tuples tuples{parts, is_unordered, modulus};
    const auto reduced = [&](const Integer& n) { return (modulus ? n % *modulus : n).to_string(); };
    ASSERT_EQ(tuples.with(Outcome::lose, spectrum, budget).to_string(), reduced(lost)) << seed;
    ASSERT_EQ(tuples.with(Outcome::win, spectrum, budget).to_string(), reduced(all - lost)) << seed;
    ASSERT_EQ(tuples.all(spectrum.positions, budget).to_string(), reduced(all)) << seed;
  }
}

TEST(Tuples, MayHaveABillionParts) {
  // With the values 0 and 1, an even number of the parts are 1.
  Budget budget;
  const count::Spectrum spectrum = count::spectrum_of({1, 1}, budget);
  const count::Tuples multisets{1'000'000'000, true, 1'000'000};
  EXPECT_EQ(multisets.with(Outcome::lose, spectrum, budget).word(), 500'000'001 % 1'000'000);
  // 2^(K - 1), where 2 has the order 500,000,003.
  const count::Tuples ordered{500'000'003 * 2 + 4, false, 1'000'000'007};
  EXPECT_EQ(ordered.with(Outcome::lose, spectrum, budget).word(), 8);
}

}  // namespace
}  // namespace whowins::test
