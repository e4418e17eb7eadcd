#include "count/polytope.hpp"

#include <gtest/gtest.h>

#include "core/box.hpp"
#include "count/digit_walk.hpp"
#include "search/dice.hpp"

namespace whowins::test {
namespace {

using check::Conjunction;

/// Walls, equations and quotients, inside a small box.
struct RandomPiece {
  Conjunction piece;
  BoxOf<Integer> box;
  Affine weight;
  Affine row;

  RandomPiece(Dice& dice, int largest) {
    const auto size = static_cast<std::size_t>(dice.between(1, 3));
    const auto form = [&](std::size_t variables) {
      Affine made = Affine::number(dice.between(-largest, 4 * largest));
      for (std::size_t i = 0; i < variables; ++i)
        made.coefficients.emplace_back(dice.between(-largest, largest));
      return made;
    };
    for (std::size_t i = 0; i < size; ++i) {
      box.lowest.emplace_back(dice.between(-6, 2));
      box.highest.push_back(box.lowest[i] + dice.between(0, size == 1 ? 90 : 11));
      piece.non_negative.push_back(term(i, 1, -box.lowest[i]));
      piece.non_negative.push_back(term(i, -1, box.highest[i]));
    }
    for (auto left = dice.between(0, 2); left > 0; --left)
      piece.quotients.push_back({form(size + piece.hidden++), dice.between(2, 7)});
    for (auto left = dice.between(0, 2); left > 0; --left)
      piece.non_negative.push_back(form(size + piece.hidden));
    if (dice.between(0, 4) == 0) piece.zero.push_back(form(size + piece.hidden));
    weight = dice.between(0, 2) == 0 ? Affine::number(1) : form(size);
    row = form(size);
  }

  void for_each_point(FunctionRef<void(const Integer& row, const Integer& weight)> visit) const {
    box.for_each([&](Position point) {
      const auto value = [&](const Affine& form) {
        Integer sum = form.constant;
        for (std::size_t i = 0; i < point.size(); ++i) sum += form.at(i) * point[i];
        return sum;
      };
      for (const auto& [dividend, divisor] : piece.quotients)
        point.push_back(value(dividend) / divisor);
      if (std::ranges::all_of(piece.zero, [&](const Affine& form) { return value(form) == 0; }) &&
          std::ranges::all_of(piece.non_negative,
                              [&](const Affine& form) { return value(form) >= 0; })) {
        visit(value(row), value(weight));
      }
      return Next::proceed;
    });
  }
};

TEST(Polytope, SumsByBinsAgreeWithAVisitToEachPoint) {
  Budget budget;
  for (int seed = 0; seed < seed_count(150); ++seed) {
    Dice dice(seed);
    const RandomPiece random(dice, seed % 10 == 0 ? 9 : 2);
    count::Bins bins{random.row, dice.between(0, 5), {}};
    const std::int64_t period = dice.between(1, 6);
    while (std::ssize(bins.by_row) < bins.start + period)
      bins.by_row.push_back(static_cast<std::int32_t>(dice.between(-1, 2)));
    std::vector<Integer> wanted(3);
    random.for_each_point([&](const Integer& row, const Integer& weight) {
      if (row < 0) return;
      const Integer place = row < bins.start ? row : (row - bins.start) % period + bins.start;
      if (const int bin = bins.by_row[place.word()]; bin >= 0) wanted[bin] += weight;
    });
    std::vector<Integer> sums(3);
    add_up(random.piece, random.box.lowest.size(), random.weight, bins, sums, budget);
    ASSERT_TRUE(sums == wanted) << "seed " << seed;
  }
}

TEST(Polytope, CountsUnderALineOfAnySlope) {
  // By Pick's theorem, for the triangle with coprime legs a and b.
  const Integer a = std::int64_t{1'000'000'000'000'000'003};
  const Integer b = std::int64_t{618'033'988'749'894'848};
  const Conjunction triangle{.non_negative = {term(0), term(1), term(0, -b) + term(1, -a, a * b)}};
  Budget budget;
  std::vector<Integer> points(1);
  add_up(triangle, 2, Affine::number(1), count::Bins(), points, budget);
  EXPECT_EQ(points[0].to_string(), (((a + 1) * (b + 1) + 2) / 2).to_string());
}

TEST(DigitWalk, SumsAgreeWithAVisitToEachPointInEveryFamilyOfNumerations) {
  using automata::Numeration;
  const Numeration numerations[] = {Numeration::base(2), Numeration::base(3),
                                    Numeration::fibonacci(), Numeration::ostrowski(2),
                                    Numeration::with_recurrence(3, -1).value()};
  Budget budget;
  for (int seed = 0; seed < seed_count(400); ++seed) {
    Dice dice(seed);
    const RandomPiece random(dice, 3);
    Integer wanted;
    random.for_each_point([&](const Integer&, const Integer& weight) { wanted += weight; });
    const count::Tracks tracks{numerations[seed % 5], random.box.lowest, random.box.highest};
    count::DigitWalk walk(random.piece, tracks, random.weight, budget);
    ASSERT_EQ(add_up(walk).to_string(), wanted.to_string()) << "seed " << seed;
  }
}

}  // namespace
}  // namespace whowins::test
