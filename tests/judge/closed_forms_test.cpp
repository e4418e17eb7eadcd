#include <gtest/gtest.h>

#include <limits>

#include "judge/brute_force.hpp"
#include "whowins/judge.hpp"
#include "whowins/stones_game.hpp"

namespace whowins::judge {
namespace {

bool is_queen_move(const Square& from, const Square& to) {
  const mpz_class left = from.x - to.x;
  const mpz_class down = from.y - to.y;
  return to.x >= 0 && to.y >= 0 && left >= 0 && down >= 0 && left + down > 0 &&
         (left == 0 || down == 0 || left == down);
}

/// A second opinion with no golden ratio: in Fibonacci numeration, the smaller coordinate of a
/// losing square ends in an even number of zeros, and the larger is it with one zero more.
Square losing_square_with(const mpz_class& value) {
  std::vector<mpz_class> weights = {1, 1};  // Digit i weighs weights[i], from i = 1.
  while (weights[weights.size() - 2] <= value) {
    weights.emplace_back(weights.back() + weights[weights.size() - 2]);
  }
  mpz_class rest = value;
  mpz_class shifted_up = 0;
  mpz_class shifted_down = 0;
  std::size_t lowest = 0;
  for (std::size_t i = weights.size() - 2; i >= 1; --i) {
    if (weights[i] > rest) continue;
    rest -= weights[i];
    shifted_up += weights[i + 1];
    shifted_down += weights[i - 1];
    lowest = i;
  }
  return {value, lowest % 2 == 1 ? shifted_up : shifted_down};
}

void expect_exact_around(const Square& losing) {
  for (const int right : {-1, 0, 1}) {
    for (const int up : {-1, 0, 1}) {
      const Square square{losing.x + right, losing.y + up};
      const CowCheckersAnswer answer = cow_checkers(square.x, square.y);
      const bool loses = losing_square_with(square.x).y == square.y;
      ASSERT_EQ(answer.outcome, loses ? Outcome::lose : Outcome::win)
          << square.x << " " << square.y;
      ASSERT_EQ(answer.move.has_value(), !loses);
      if (loses) continue;
      ASSERT_TRUE(is_queen_move(square, *answer.move)) << square.x << " " << square.y;
      ASSERT_EQ(losing_square_with(answer.move->x).y, answer.move->y);
    }
  }
}

mpz_class googol() { return mpz_class("1" + std::string(100, '0')); }

TEST(CowCheckers, AgreesWithMovingThePiece) {
  const auto board = test::play_cow_checkers(300);
  for (int x = 0; x <= 300; ++x) {
    for (int y = 0; y <= 300; ++y) {
      const CowCheckersAnswer answer = cow_checkers(x, y);
      ASSERT_EQ(answer.outcome, board[x][y]) << x << " " << y;
      ASSERT_EQ(answer.move.has_value(), answer.outcome == Outcome::win);
      if (!answer.move) continue;
      ASSERT_TRUE(is_queen_move({x, y}, *answer.move)) << x << " " << y;
      ASSERT_EQ(board[answer.move->x.get_si()][answer.move->y.get_si()], Outcome::lose);
    }
  }
}

TEST(CowCheckers, IsExactOnBothSidesOfAMachineWord) {
  for (const int bits : {31, 32, 53, 62, 63, 64, 127, 128}) {
    for (int offset = -6; offset <= 6; ++offset) {
      expect_exact_around(losing_square_with((mpz_class(1) << bits) + offset));
    }
  }
  expect_exact_around(losing_square_with(googol()));
  const mpz_class largest_word = std::numeric_limits<long>::max();
  expect_exact_around({largest_word, largest_word});
  expect_exact_around({1, largest_word});
  expect_exact_around({googol(), 1});
}

// Their ratios come closest to phi, so any rounding shows there first.
TEST(CowCheckers, IsExactAtFibonacciNumbers) {
  for (Square square{1, 2}; square.x < googol(); square = {square.y, square.x + square.y}) {
    expect_exact_around(square);
  }
}

TEST(CowCheckers, RefusesANegativeCoordinate) {
  EXPECT_THROW(cow_checkers(-1, 2), Error);
  EXPECT_THROW(cow_checkers(1, -googol()), Error);
}

TEST(Stones, AgreesWithReversingTheStones) {
  test::for_each_stones_case(30, [](int n, int m, int k, int l, const auto& outcomes) {
    if (testing::Test::HasFailure()) return;
    const StonesAnswer answer = stones(n, m, k, l);
    ASSERT_EQ(answer.outcome, outcomes[m]) << n << " " << m << " " << k << " " << l;
    ASSERT_EQ(answer.move.has_value(), answer.outcome != Outcome::lose);
    if (!answer.move) return;
    const auto first = static_cast<int>(answer.move->first.get_si());
    const auto last = static_cast<int>(answer.move->last.get_si());
    ASSERT_TRUE(1 <= first && first <= m && m <= last && last <= n && last - first + 1 == k);
    ASSERT_EQ(outcomes[test::reverse_stones(n, m, first, last)],
              answer.outcome == Outcome::win ? Outcome::lose : Outcome::draw);
  });
}

// Two ways to make a small case huge without changing its answer. Moves of nearly the whole row
// keep the number of blocks, and short moves near the right end never feel the left one.
TEST(Stones, IsExactOnBothSidesOfAMachineWord) {
  std::vector<mpz_class> extras = {googol()};
  for (const int bits : {31, 62, 63, 64}) extras.emplace_back((mpz_class(1) << bits) - 24);
  constexpr int n = 30;
  for (int k = 1; k <= n; ++k) {
    for (int l = 1; l <= n; ++l) {
      const std::vector<Outcome> outcomes = test::play_stones(n, k, l);
      for (int m = 1; m <= n; ++m) {
        if (m == l) continue;
        for (const mpz_class& extra : extras) {
          if (k <= 6 && m > 2 * k && l > 2 * k) {
            ASSERT_EQ(stones(n + extra, m + extra, k, l + extra).outcome, outcomes[m]);
          }
          if (k >= 26 && m > n - k && l > n - k && m <= k && l <= k) {
            ASSERT_EQ(stones(n + 2 * extra, m + extra, k + 2 * extra, l + extra).outcome,
                      outcomes[m]);
          }
        }
      }
    }
  }
  const StonesAnswer answer = stones(googol(), 2, googol() - 1, googol());
  ASSERT_EQ(answer.outcome, Outcome::win);
  EXPECT_EQ(answer.move->first, 2);
  EXPECT_EQ(answer.move->last, googol());
}

TEST(StonesGame, AnswersAsTheJudgeAsks) {
  StonesGame game;
  EXPECT_EQ(game.winner(2, 1, 2, 2), "Romeo");
  EXPECT_EQ(game.winner(3, 1, 1, 2), "Draw");
  EXPECT_EQ(game.winner(5, 5, 2, 3), "Strangelet");
  constexpr int most = std::numeric_limits<int>::max();
  EXPECT_EQ(game.winner(most, most, 2, most - 2), "Strangelet");
  EXPECT_THROW(game.winner(5, 2, 2, 2), Error);
  EXPECT_THROW(game.winner(5, 1, 6, 2), Error);
}

}  // namespace
}  // namespace whowins::judge
