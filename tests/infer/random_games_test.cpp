// WHOWINS_GUESS_GAMES=200 tries so many games, and prints what came of each.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <array>
#include <cstdlib>

#include "infer/guess.hpp"
#include "infer/sampler.hpp"
#include "rules/parser.hpp"

namespace whowins::infer {
namespace {

/// {0} and {1} are small numbers. Each move lowers the sum, or else the length, or moves some of
/// the sum to the front.
constexpr auto list_moves = std::to_array<const char*>({
    "(replace(A, i, A[i] - k)) for i in 0..len(A) - 1 for k in 1..{0}",
    "(replace(A, i, A[i] - k)) for i in 0..len(A) - 1 for k in [{0}, {1}]",
    "(replace(A, i, v)) for i in 0..len(A) - 1 for v in 0..A[i] - 1",
    "(replace(A, i, A[i] / 2)) for i in 0..len(A) - 1 if A[i] > 0",
    "(replace(A, i, A[i] - {0})) for i in 0..len(A) - 1 if A[i] == max(A)",
    "(replace(A, i, v)) for i in 0..len(A) - 1 if A[i] == max(A) for v in 0..A[i] - 1",
    "(replace(A, 0, v)) if len(A) > 0 for v in 0..A[0] - 1",
    "(remove(A, i)) for i in 0..len(A) - 1",
    "(remove(A, i)) for i in 0..len(A) - 1 if A[i] % 2 == {0} % 2",
    "(remove(A, i)) for i in 0..len(A) - 1 if A[i] <= {0}",
    "(remove(A, i)) for i in 0..len(A) - 2 if A[i] == A[i + 1]",
    "(remove(A, i)) for i in 0..len(A) - 2 if A[i] < A[i + 1]",
    "(A[{0}..]) if len(A) >= {0}",
    "([a for a in A if a != b]) for b in A",
    "([a - 1 for a in A]) if len(A) > 0",
    "([max(a - {0}, min(a, 1)) for a in A]) if any(a > 1 for a in A)",
    "(replace(replace(A, i, A[i] - 1), j, A[j] - 1)) for i in 0..len(A) - 1 for j in 0..i - 1",
    "(replace(replace(A, i, A[i] - 1), i - 1, A[i - 1] + 1)) for i in 1..len(A) - 1 if A[i] > A[i "
    "- 1] + 1",
    "(replace(remove(A, i + 1), i, A[i] + A[i + 1])) for i in 0..len(A) - 2",
    "(replace(A, i, A[i] - player)) for i in 0..len(A) - 1",
});

constexpr auto list_endings = std::to_array<const char*>(
    {"", "", "", "", "misere", "win by reaching len(A) <= 1", "win by reaching sum(A) <= {0}",
     "lose by reaching 0 in A", "win by reaching sum(A) % 3 == 0"});

std::string random_list_game(stress::Random& random) {
  const auto one_of = [&](std::span<const char* const> lines) {
    const char* line = lines[random.below(lines.size())];
    const std::size_t first = 1 + random.below(3);
    return fmt::format(fmt::runtime(line), first, first + 1 + random.below(3)) + "\n";
  };
  std::string text = random.below(2) == 0 ? "position sorted A[]" : "position A[]";
  text += random.below(3) == 0 ? " in 1..\n" : "\n";
  for (std::size_t moves = 1 + random.below(2); moves > 0; --moves)
    text += "move " + one_of(list_moves);
  return text + one_of(list_endings);
}

/// One of the larger half of those that were tried, with twice its numbers or twice its length.
Values twice_as_large(const Guess& guess, const Box& box, stress::Random& random) {
  const auto any = [&] {
    const Values& a = guess.examples[random.below(guess.examples.size())].values;
    const Values& b = guess.examples[random.below(guess.examples.size())].values;
    return bulk_of(a, box.variables()).total < bulk_of(b, box.variables()).total ? b : a;
  };
  Values values = any();
  std::vector<Datum> items = stress::items_of(values[0]);
  const bool is_longer = random.below(2) == 0;
  for (const Datum& item : values[0].items()) {
    if (is_longer) items.emplace_back(item.number() + static_cast<int>(random.below(2)));
  }
  for (Datum& item : items) {
    if (!is_longer) item = 2 * item.number() + static_cast<int>(random.below(2));
  }
  values[0] = Datum(std::move(items));
  if (box.variables()[0].declared.is_sorted) values[0] = in_order(values[0]);
  if (guess.promise.empty()) return values;
  items = stress::items_of(in_order(values[0]));
  for (std::size_t i = 1; i < items.size(); ++i)
    items[i] = std::max(items[i].number(), items[i - 1].number() + 1);
  values[0] = Datum(std::move(items));
  return values;
}

TEST(RandomListGames, KeepTheirFormulasOnPositionsTwiceAsLarge) {
  const char* asked = std::getenv("WHOWINS_GUESS_GAMES");
  const int games = asked != nullptr ? std::atoi(asked) : 1;
  for (int seed = 1; seed <= games; ++seed) {
    stress::Random random(static_cast<std::uint64_t>(seed));
    const std::string text = random_list_game(random);
    const rules::Rules rules = rules::parse_rules(text, "game");
    Budget budget;
    const Guess guess = guess_game(rules, {}, Result::outcome, budget);
    int solved = 0;
    int too_hard = 0;
    if (guess.is_checked()) {
      const auto box = game_box(rules, {}, Result::outcome, "", budget);
      Predictor predictor(guess.formula, box->rules(), box->variables(), "guess", budget);
      const std::int64_t last_step = budget.steps_spent() + Budget::steps_in_a_second;
      while (solved < 1000 && budget.steps_spent() < last_step) try {
          Budget brief = budget.with_steps(Budget::steps_in_a_second / 8);
          budget.tick(100'000);
          for (const Example& example :
               box->solve(twice_as_large(guess, *box, random), random, brief)) {
            if (is_right(predictor, example)) continue;
            ADD_FAILURE() << "seed " << seed << "\n" << text << guess.statement;
            solved = 1000;
            break;
          }
          ++solved;
        } catch (const Error& error) {
          ASSERT_EQ(error.kind(), Error::Kind::limit) << error.what();
          ++too_hard;
        }
    }
    if (asked == nullptr) {
      EXPECT_GT(solved, 0) << text << guess.statement;
    } else {
      fmt::print("seed {}: {} retested, {} too hard: {}\n", seed, solved, too_hard,
                 guess.statement);
      std::fflush(stdout);
    }
  }
}

}  // namespace
}  // namespace whowins::infer
