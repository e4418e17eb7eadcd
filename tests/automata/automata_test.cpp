#include <gtest/gtest.h>

#include <random>

#include "automata/linear.hpp"
#include "automata/logic.hpp"
#include "present/digit_patterns.hpp"
#include "present/tallies.hpp"
#include "proof/members.hpp"

namespace whowins::automata {
namespace {

std::vector<Numeration> numerations() {
  std::vector<Numeration> all;
  for (const auto& [a, b] :
       {std::pair{2, 0}, {3, 0}, {1, 1}, {2, 1}, {3, 1}, {4, 1}, {2, 2}, {3, -1}, {4, -1}}) {
    all.push_back(Numeration::with_recurrence(a, b).value());
  }
  all.push_back(Numeration::tribonacci());
  return all;
}

bool has(const Automaton& a, const Tuple& numbers) {
  return contains(a, spell(numbers, a.numeration()));
}

Integer random_number(std::mt19937& random, int digits) {
  Integer number;
  for (int i = 0; i < digits; ++i) number = number * 10 + static_cast<int>(random() % 10);
  return number;
}

const Affine x = term(0);
const Affine y = term(1);
const Affine z = term(2);

// The bound that prunes linear constraints rests on this: the allowed words of one length are
// exactly the numbers below the next place value, in order.
TEST(Numeration, AllowedWordsCountUpFromZero) {
  for (int a = 1; a <= Numeration::max_digits; ++a) {
    for (int both = 0; both < (a + 2) * (a <= 3 ? 4 : 1); ++both) {
      const auto numeration = Numeration::with_recurrence(a, both % (a + 2) - 1, both / (a + 2));
      if (!numeration) continue;
      const std::size_t length = a <= 4 ? 6 : 3;
      Integer expected;
      for (Digits word(length + 1); word[0] == 0;) {
        auto spelling = Numeration::Spelling::free;
        for (const int digit : word) spelling = numeration->after(spelling, digit);
        if (spelling != Numeration::Spelling::broken) {
          ASSERT_EQ(numeration->read(word), expected) << numeration->name();
          Digits written = numeration->write(expected);
          written.insert(written.begin(), word.size() - written.size(), 0);
          ASSERT_EQ(written, word) << numeration->name();
          expected += 1;
        }
        for (std::size_t i = length; ++word[i] == numeration->digits(); --i) word[i] = 0;
      }
      Digits next_place(length + 1);
      next_place[0] = 1;
      EXPECT_EQ(numeration->read(next_place), expected) << numeration->name();
    }
  }
}

TEST(LinearAutomaton, AgreesWithArithmeticOnSmallAndHugeNumbers) {
  std::mt19937 random(1);
  const auto between = [&](int low, int high) {
    return low + static_cast<int>(random() % (high - low + 1));
  };
  Budget budget;
  for (const Numeration& numeration : numerations()) {
    for (int round = 0; round < 12; ++round) {
      const Integer p = between(-7, 7);
      const Integer q = between(-7, 7);
      const Integer c = round % 4 == 0 ? between(-260, 260) : between(-12, 12);
      const Affine sum = p * x + q * y - z + c;
      const Automaton zero = is_zero(sum, numeration, budget);
      const Automaton at_least = is_at_least_zero(sum, numeration, budget);
      for (int trial = 0; trial < 160; ++trial) {
        const Integer u = trial < 144 ? trial / 12 : random_number(random, 40);
        const Integer v = trial < 144 ? trial % 12 : random_number(random, between(1, 40));
        const Integer edge = p * u + q * v + c;
        for (const Integer& w : {edge - 1, edge, edge + 1, Integer(0), abs(edge) * 3}) {
          if (w < 0) continue;
          ASSERT_EQ(has(zero, {u, v, w}), w == edge) << numeration.name() << ' ' << round;
          ASSERT_EQ(has(at_least, {u, v, w}), w <= edge) << numeration.name() << ' ' << round;
        }
      }
    }
  }
}

// By induction these make the automaton of x + y = z right for all numbers, not only those tried.
TEST(LinearAutomaton, AdditionMeetsItsDefinition) {
  Budget budget;
  for (const Numeration& numeration : numerations()) {
    const Automaton add = is_zero(x + y - z, numeration, budget);
    const Automaton successor = is_zero(x + 1 - y, numeration, budget);
    const auto follows = [&](Variable before, Variable after) {
      return renamed(successor, {{0, before}, {1, after}}, budget);
    };
    const Automaton y_is_zero = is_zero(y, numeration, budget);
    const Automaton base_case = both(y_is_zero, is_zero(x - z, numeration, budget), budget);
    const Automaton step = exists(
        {3, 4}, {renamed(add, {{1, 3}, {2, 4}}, budget), follows(3, 1), follows(4, 2)}, budget);
    EXPECT_EQ(either(base_case, step, budget), add) << numeration.name();
  }
}

TEST(LinearAutomaton, TakesHugeConstantsAndRefusesHugeFactors) {
  Budget budget;
  const Integer huge(mpz_class("1000000000000000000000007"));
  for (const Numeration& numeration : {Numeration::base(2), Numeration::fibonacci()}) {
    const Automaton beyond = is_at_least_zero(x + -huge, numeration, budget);
    EXPECT_EQ(shortest_member(beyond), Tuple{huge});
    EXPECT_TRUE(has(beyond, {huge * 5}));
    EXPECT_THROW(is_zero(huge * x - y, numeration, budget), Error);
  }
}

TEST(Logic, HiddenNumbersMayBeLongerThanTheOthers) {
  Budget budget;
  for (const Numeration& numeration : numerations()) {
    const Automaton far_above = is_zero(30 * x + 100 - y, numeration, budget);
    EXPECT_EQ(exists({1}, far_above, budget), everything(Alphabet(numeration, {0}), budget));
    std::vector<Tuple> found;
    const auto keep = [&](const Tuple& member) {
      found.push_back(member);
      return Next::proceed;
    };
    for_each_member(far_above, spell(Tuple{1}, numeration), keep, budget);
    EXPECT_EQ(found, std::vector<Tuple>{{130}});
  }
}

TEST(Logic, FindsTheAmountsThatCoinsCannotPay) {
  Budget budget;
  for (const Numeration& numeration : numerations()) {
    if (numeration.order() > 2) continue;  // Such factors make far too many subsets there.
    const Automaton payable =
        exists({1, 2}, is_zero(3 * y + 5 * z - x, numeration, budget), budget);
    EXPECT_EQ(few_members(complement(payable, budget), 4, budget),
              (std::vector<Tuple>{{1}, {2}, {4}, {7}}));
    EXPECT_EQ(few_members(payable, 50, budget), std::nullopt);
  }
}

TEST(Logic, ConnectivesJoinDifferentTracks) {
  Budget budget;
  for (const Numeration& numeration : numerations()) {
    const Automaton small_x = is_at_least_zero(-1 * x + 4, numeration, budget);
    const Automaton large_y = is_at_least_zero(y + -3, numeration, budget);
    const Automaton any = either(small_x, large_y, budget);
    const Automaton one = differing(small_x, large_y, budget);
    const Automaton first = without(small_x, large_y, budget);
    for (int u = 0; u < 8; ++u) {
      for (int v = 0; v < 8; ++v) {
        EXPECT_EQ(has(any, {u, v}), u <= 4 || v >= 3);
        EXPECT_EQ(has(one, {u, v}), (u <= 4) != (v >= 3));
        EXPECT_EQ(has(first, {u, v}), u <= 4 && v < 3);
      }
    }
    // Equal as automata, so neither accepts a spelling that is not greedy.
    const Automaton neither =
        both(complement(small_x, budget), complement(large_y, budget), budget);
    EXPECT_EQ(any, complement(neither, budget));
    EXPECT_EQ(few_members(first, 20, budget).value().size(), 15U);
    EXPECT_EQ(shortest_member(both(any, neither, budget)), std::nullopt);
  }
}

TEST(Logic, TablesFromOutsideAreChecked) {
  Budget budget;
  const Alphabet alphabet(Numeration::fibonacci(), {0});
  EXPECT_EQ(from_table(alphabet, {0, 0}, {true}, budget), everything(alphabet, budget));
  EXPECT_THROW(from_table(alphabet, {1, 1, 0, 0}, {true, false}, budget), Error);
  EXPECT_THROW(from_table(alphabet, {0, 7}, {true}, budget), Error);
  EXPECT_THROW(from_table(alphabet, {0}, {true}, budget), Error);
}

TEST(Logic, StopsAtTheBudget) {
  Budget budget = Budget().with_steps(10'000);
  EXPECT_THROW(is_zero(50'000 * x - y, Numeration::fibonacci(), budget), OutOfSteps);
}

// Two rising sequences that share out the positive numbers, with high = low + q * n, are the
// Beatty sequences: each term is forced, and those sequences qualify by Rayleigh's theorem.
TEST(DigitPatterns, BeattyPairsAreComplementaryAndMatchTheFloors) {
  Budget budget;
  for (int q = 1; q <= 6; ++q) {
    const Numeration numeration = Numeration::ostrowski(q);
    const Automaton pairs = beatty_pair(0, 1, q, budget);
    const Automaton lows = exists({1}, pairs, budget);
    const Automaton highs = renamed(exists({0}, pairs, budget), {{1, 0}}, budget);
    EXPECT_EQ(differing(lows, highs, budget), is_at_least_zero(x + -1, numeration, budget));

    const Automaton numbered = both(pairs, is_zero(x + q * z - y, numeration, budget), budget);
    EXPECT_EQ(exists({2}, numbered, budget), pairs);
    const Automaton nth_low = exists({1}, numbered, budget);
    EXPECT_TRUE(complement(exists({0}, nth_low, budget), budget).is_empty());
    const Automaton out_of_order = exists({0, 2, 3, 4},
                                          {nth_low, renamed(nth_low, {{0, 3}, {2, 4}}, budget),
                                           is_at_least_zero(term(3) - x + -1, numeration, budget),
                                           is_at_least_zero(z - term(4), numeration, budget)},
                                          budget);
    EXPECT_TRUE(out_of_order.is_empty());

    for (mpz_class n = 1; n < mpz_class("1" + std::string(30, '0')); n += n / 3 + 1) {
      const mpz_class low = ((2 - q) * n + sqrt(mpz_class((q * q + 4) * n * n))) / 2;
      ASSERT_TRUE(has(pairs, {Integer(low), Integer(mpz_class(low + q * n))})) << q;
    }
  }
}

TEST(DigitPatterns, BitsAndParts) {
  Budget budget;
  const Automaton xors = bitwise([](bool a, bool b) { return a != b; }, 0, 1, 2, budget);
  const Automaton odious =
      tally_leaves({Tally::Kind::digit_sum, 0}, 1, 2, Numeration::base(2), budget);
  const Automaton lowest_bit = smallest_part(0, 1, Numeration::base(2), budget);
  for (int u = 0; u < 20; ++u) {
    EXPECT_EQ(has(odious, {u}), __builtin_parity(u) == 1);
    for (int v = 0; v < 20; ++v) {
      EXPECT_TRUE(has(xors, {u, v, u ^ v}));
      EXPECT_FALSE(has(xors, {u, v, (u ^ v) + 1}));
      EXPECT_EQ(has(lowest_bit, {u, v}), u != 0 && v == (u & -u));
    }
  }
  const Automaton zeckendorf = smallest_part(0, 1, Numeration::fibonacci(), budget);
  EXPECT_TRUE(has(zeckendorf, {100, 3}));  // 89 + 8 + 3
  EXPECT_FALSE(has(zeckendorf, {100, 8}));
}

}  // namespace
}  // namespace whowins::automata
