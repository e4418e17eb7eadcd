// A valuation that the library does not have, under each general search.
#include <gtest/gtest.h>

#include "rules/parser.hpp"
#include "search/engines.hpp"
#include "search/general.hpp"

namespace whowins::test {
namespace {

/// The most moves that play can last, reported as turns. It leaves the outcome to its partner.
struct LongestPlay {
  using Number = std::int64_t;
  using Worth = search::Worth<Number>;
  static constexpr search::Backward backward = search::Backward::nothing;

  static Worth ended(Outcome /*outcome*/) { return {}; }
  static Worth join(Worth a, Worth b) { return {.outcome{}, .number = a.number + b.number}; }
  void begin() { longest = 0; }
  void add(Worth target) { longest = std::max(longest, target.number + 1); }
  [[nodiscard]] Worth total() const { return {.outcome{}, .number = longest}; }
  static void report(std::optional<Number> moves, Verdict& verdict) {
    verdict.turns = moves ? Measure::of(*moves) : Measure::none();
  }

  Number longest = 0;
};

/// For the heaps from 0 to 40.
std::vector<Measure> longest_plays(const std::string& moves, std::string_view engine) {
  const rules::Rules rules = rules::parse_rules("position n\n" + moves, "test.game");
  const search::Request request{.window = search::Window{{0}, {40}}};
  search::Problem problem(rules, request);
  problem.searches = &search::searches_for<search::Both<search::Grundy, LongestPlay>>;
  Budget budget;
  const auto searcher = std::ranges::find(search::engines(), engine, &search::EngineEntry::name)
                            ->start(problem, budget);
  while (searcher->advance() == plan::Trial::State::paused) {
  }
  std::vector<Measure> found;
  for (int n = 0; n <= 40; ++n) found.push_back(searcher->verdict({n}).turns);
  return found;
}

TEST(Valuations, ANewOneRunsUnderEveryGeneralSearch) {
  std::vector<Measure> halves;
  for (int n = 0; n <= 40; ++n) halves.push_back(Measure::of(n / 2));
  for (const char* engine : {"table", "graph", "reference"})
    EXPECT_TRUE(longest_plays("move (n - k) for k in [5, 2, 3]", engine) == halves) << engine;
}

TEST(Valuations, ANewOneJoinsThePartsOfASplit) {
  // At most n / 3 heaps are left, and each cut adds one.
  std::vector<Measure> cuts;
  for (int n = 0; n <= 40; ++n) cuts.push_back(Measure::of(std::max(n / 3 - 1, 0)));
  for (const char* engine : {"table", "reference"})
    EXPECT_TRUE(longest_plays("split (a) + (n - a) for a in 3..n - 3", engine) == cuts) << engine;
}

TEST(Valuations, ANewOneHasNoNumberWherePlayCanLoop) {
  std::vector<Measure> wanted;
  for (int n = 0; n <= 40; ++n) wanted.push_back(n < 7 ? Measure::of(n) : Measure::none());
  const std::string moves = "move (n - 1)\nmove (n) if n == 7";
  EXPECT_TRUE(longest_plays(moves, "graph") == wanted);
  EXPECT_TRUE(longest_plays(moves, "reference") == wanted);
  EXPECT_THROW(longest_plays(moves, "table"), plan::Declined);
}

}  // namespace
}  // namespace whowins::test
