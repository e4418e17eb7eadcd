#include <fmt/format.h>
#include <gtest/gtest.h>

#include "proof/proving.hpp"
#include "proof/random_games.hpp"
#include "search/dice.hpp"
#include "solve/asking.hpp"
#include "solve/counting.hpp"
#include "solve/table.hpp"

namespace whowins::test {
namespace {

/// A linear expression in `x` and `y`, which may be one name.
std::string random_term(Dice& dice, const std::string& x, const std::string& y) {
  const char* shapes[] = {"{2}*{0} - {3}*{1} + {4}", "({0} - {1} * {2}) % {3}",
                          "min({0}, {2}*{1} + {4})", "abs({0} - {4}) + {1}",
                          "({0} + {4}) / {3} - {1}", "({0} / {2} + {1}) % {3}",
                          "{0} > {4} ? {1} : {2}"};
  const char* shape = shapes[dice.between(0, 6)];
  const auto factor = dice.between(1, 3);
  const auto divisor = dice.between(2, 5);
  return "(" + fmt::format(fmt::runtime(shape), x, y, factor, divisor, dice.between(0, 20)) + ")";
}

TableOptions random_request(Dice& dice, const std::string& x, const std::string& y) {
  const std::optional<Outcome> outcomes[] = {Outcome::lose, Outcome::lose, Outcome::win,
                                             Outcome::draw, std::nullopt};
  const char* joints[] = {" > 1", " == 1", " != 2", " < 9 and ", " == 0 or not "};
  TableOptions request{.only = outcomes[dice.between(0, 4)], .where = random_term(dice, x, y)};
  const auto joint = dice.between(0, 4);
  *request.where += joints[joint];
  if (joint > 2) *request.where += random_term(dice, y, x);
  request.count = dice.between(0, 1) == 0;
  if (!request.count) request.total = random_term(dice, x, y);
  return request;
}

/// Compares counts from the proof with plain tables. False if there is no proof.
bool compare_counts(const std::string& game, const rules::Arguments& arguments, check::Value value,
                    int reach, int seed, int rounds, std::map<std::string, int>& methods) {
  const rules::Rules unbound = rules_of(game);
  solve::Solver proving(unbound, Engine::formula, 1);
  solve::Solver plain(unbound, Engine::reference, 1);
  Budget budget;
  std::shared_ptr<proof::Proof> proof;
  try {
    Budget brief = budget.with_steps(Budget::steps_in_a_second * (rounds > 3 ? 40 : 1) / 4);
    if (unbound.why_no_grundy()) value = check::Value::outcome;
    proof = proving.session(arguments, brief)->proof_of(value, brief);
  } catch (const Error&) {
    return false;
  }
  ++methods[std::string(proof->method())];
  Dice dice(seed);
  const std::string x = unbound.coordinates[0].name;
  const std::string y = unbound.coordinates[unbound.named_coordinates() - 1].name;
  for (int round = 0; round < rounds; ++round) {
    std::vector<std::string> words;
    for (std::size_t i = 0; i < unbound.named_coordinates(); ++i) {
      const auto first = dice.between(-3, 1);
      const bool is_tied = i > 0 && dice.between(0, 2) == 0;
      words.push_back(fmt::format("{}={}..{}", unbound.coordinates[i].name, first,
                                  is_tied ? x + "+2" : std::to_string(dice.between(3, reach))));
    }
    const solve::Ranges ranges = solve::parse_ranges(unbound, words, arguments, budget);
    TableOptions request = random_request(dice, x, y);
    rules::Rules rules = rules::bind(unbound, arguments, budget);
    const solve::Filter filter(ranges, request, rules, budget);
    const count::Region cells = cells_of(rules, ranges, ranges.window, filter, budget);
    const rules::Expr weight = filter.total ? filter.total : rules::number(1);
    const count::Asked asked = solve::about_cells(*proof, rules);
    const std::string question =
        fmt::format("seed {}: {} {} where {}, total {}", seed, game, fmt::join(words, " "),
                    *request.where, request.total.value_or("1"));
    EXPECT_EQ(
        (request.only ? total(cells, weight, asked, *request.only) : total(cells, weight)).to_mpz(),
        make_table(plain, ranges, request, budget).sum)
        << question;
    if (proof->value() != check::Value::grundy || rules.why_no_sums()) continue;
    request = {.only = Outcome::lose, .where = request.where, .parts = 3};
    EXPECT_EQ(count::Tuples{3}.with(Outcome::lose, spectrum_of(cells, asked), budget).to_mpz(),
              make_table(plain, ranges, request, budget).sum)
        << question;
  }
  return true;
}

TEST(Counts, AgreeWithAPlainTableOnRandomGames) {
  const int games = seed_count(15);
  std::map<std::string, int> methods;
  int proved = 0;
  for (int seed = 0; seed < games; ++seed) {
    const RandomGame game = random_linear_game(seed);
    const check::Value value = game.wants_grundy ? check::Value::grundy : check::Value::outcome;
    proved += compare_counts(game.text, game.arguments.back(), value, game.width > 0 ? 20 : 150,
                             seed, 3, methods)
                  ? 1
                  : 0;
  }
  for (const auto& [method, count] : methods) std::cout << method << ": " << count << '\n';
  EXPECT_GT(proved, games / 3);
}

TEST(Counts, AgreeWithAPlainTableForEachMethodOfProof) {
  using check::Value;
  std::map<std::string, int> methods;
  const auto compare = [&](const std::string& game, const rules::Arguments& arguments, Value value,
                           int reach) {
    EXPECT_TRUE(compare_counts(game, arguments, value, reach, 1, 12, methods)) << game;
  };
  compare("cow-checkers", {}, Value::outcome, 30);
  compare("nim-3", {}, Value::outcome, 9);
  compare("position a, b\nmove (a - k, b) for k in 1..a\nmove (a, b - k) for k in 1..b", {},
          Value::grundy, 20);
  compare("laskers-nim", {}, Value::grundy, 60);
  compare("nim", {}, Value::grundy, 300);
  compare("kayles", {}, Value::grundy, 200);
  compare("take-away", {{"K", {6}}}, Value::grundy, 200);
  compare("stones", {{"N", {40}}, {"K", {7}}, {"L", {1}}}, Value::outcome, 40);
  EXPECT_EQ(methods.size(), 3);
}

TEST(Counts, CoverAllValuesOfTheParametersAtOnce) {
  for (const std::string table :
       {"stones N=2..9 --only draw --count",
        "stones N=2..9 L=2 --only win --total N+M --where K%2==1",
        "stones N=2..9 K=1..N/2 M=L..L+2 --only lose --count", "stones N=2..9 --total L-K",
        "take-away K=1..5 n=K..40 --only lose --total n"}) {
    EXPECT_EQ(answer_to("table " + table + " --engine formula"),
              answer_to("table " + table + " --engine reference"));
    EXPECT_EQ(ask("table " + table).exit, 0);
  }
  // Where the white stone is at its goal, and K is 1, the player to move has lost.
  EXPECT_EQ(answer_to("table stones N=2..1e18 K=1 --only lose --count"),
            "500000000000000000499999999999999999\n");
}

TEST(Counts, ReachAnySize) {
  EXPECT_EQ(answer_to("table cow-checkers x=1..1e18 y=1..1e18 --where (x-y)%3==0 --count"),
            "333333333333333333333333333333333334\n");
  // Each pair of a lost position differs by its index, of which 381966011250105152 fit.
  EXPECT_EQ(
      answer_to("table cow-checkers x=0..1e18 y=0..1e18 --only lose --where (x-y)%3==0 --count"),
      "254644007500070101\n");
  EXPECT_EQ(
      answer_to("table take-away K=1000002 n=1..1e18 --only lose --where n%999983==0 --count"),
      "1000014\n");
  EXPECT_EQ(answer_to("table take-away K=9 n=1..1e40 --only lose --total n --mod 1e41"),
            "5" + std::string(39, '0') + "\n");
}

TEST(Counts, GiveThePublishedAnswers) {
  EXPECT_EQ(answer_to("table nim-3 a=1..2**30 b=2*a c=3*a --only lose --count"), "2178309\n");
  EXPECT_EQ(answer_to("table subtract-a-square n=0..1e5 --parts 3 --unordered --only lose"),
            "2586528661783\n");
}

TEST(Counts, OfSumsNeedNoListOfTheGrundyValues) {
  // The last heap of a lost sum is the xor of the others.
  EXPECT_EQ(answer_to("table nim n=0..2**60-1 --parts 3 --only lose"),
            "1329227995784915872903807060280344576\n");
  EXPECT_EQ(answer_to("table nim n=0..3 --parts 2 --only win --where n>0"), "6\n");
  EXPECT_EQ(answer_to("table nim n=1..3 --parts 2 --unordered"), "6\n");
  EXPECT_EQ(answer_to("table take-away K=1..2 n=0..2 --parts 2 --only lose"), "8\n");
}

TEST(Counts, OfSumsWithManyValuesAgreeWithAHistogram) {
  const auto compare = [](const std::string& table, FunctionRef<int(int)> grundy) {
    std::vector<Integer> histogram(300'001);
    for (int n = 1234; n <= 300'000; ++n) {
      if (grundy(n) >= 0) histogram[grundy(n)] += 1;
    }
    Budget budget;
    const count::Spectrum spectrum = count::spectrum_of(histogram, budget);
    EXPECT_EQ(answer_to("table " + table + " n=1234..3e5 --parts 5 --only lose --engine formula"),
              count::Tuples{5}.with(Outcome::lose, spectrum, budget).to_string() + "\n");
  };
  compare("take-away K=70000", [](int n) { return n % 70'001; });
  compare("nim --where n%3==1", [](int n) { return n % 3 == 1 ? n : -1; });
  EXPECT_EQ(answer_to("table take-away K=1e9 n=0..1e9*(1e9+1)-1 --parts 2 --only lose"),
            "1000000001000000000000000000\n");
}

TEST(Counts, ReduceANegativeTotal) {
  EXPECT_EQ(answer_to("table nim n=1..3 --total 0-n --mod 5"), "4\n");
}

TEST(TiedRanges, ListOnlyTheirCells) {
  EXPECT_EQ(answer_to("table cow-checkers x=y..2 y=1..2 --format csv"),
            "x,y,outcome\n1,1,win\n2,1,lose\n2,2,win\n");
  EXPECT_EQ(answer_to("table take-away K=2 n=K..K+1 --format csv"), "n,outcome\n2,win\n3,lose\n");
}

TEST(Counts, RefuseWhatHasNoMeaningOrNoEnd) {
  const std::tuple<const char*, int, const char*> cases[] = {
      {"nim n=1..3 --parts 0", 2, "at least 1"},
      {"nim n=1..3 --parts two", 2, "--parts: "},
      {"nim n=1..3 --parts 2 --total n", 2, "no --total"},
      {"nim n=1..3 --unordered --count", 2, "needs --parts"},
      {"nim n=1..3 --mod 5", 2, "needs --count"},
      {"nim n=1..3 --count --mod 0", 2, "at least 1"},
      {"misere-wythoff x=0..3 y=0..3 --parts 2 --only lose", 2, "misere"},
      {"stones N=3 --parts 2", 2, "side by side"},
      {"cow-checkers x=0..y y=0..x --count", 2, "two ends"},
      {"nim n=1..3 --parts 1e9 --only lose", 3, "--mod"},
      {"nim n=1..1e18 --parts 1e9 --unordered --mod 7", 3, "would take long"},
      {"nim n=1..1e18 --where isprime(n) --count", 3, "not linear"},
      {"nim n=0..1e18 --total 1/n", 3, "narrow the ranges"},
  };
  for (const auto& [words, exit, cause] : cases) {
    EXPECT_TRUE(fails(ask(std::string("table ") + words), exit, cause)) << words;
  }
}

}  // namespace
}  // namespace whowins::test
