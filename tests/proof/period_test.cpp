#include <fmt/format.h>
#include <gtest/gtest.h>

#include <random>
#include <set>
#include <sstream>

#include "discover/period_finder.hpp"
#include "proof/proving.hpp"
#include "search/engines.hpp"
#include "support/program.hpp"

namespace whowins::test {
namespace {

using check::Value;
using discover::Status;

/// Checked, or null if there is none.
std::unique_ptr<proof::Proof> period_of(const std::string& game, Value value) {
  Budget budget = patient_budget();
  discover::Task task{std::make_shared<discover::Study>(rules_of(game), rules::Arguments{}, budget),
                      value};
  discover::Finding found;
  try {
    found = discover::find_period(task, budget);
    task.effort = 1;
    if (!found.solution) found = discover::find_period_with_phases(task, budget);
  } catch (const OutOfSteps&) {
    return nullptr;
  }
  return found.solution ? discover::certify(*found.solution, task.subject, budget) : nullptr;
}

bool is_a_period(const std::string& game, std::int64_t start, std::vector<std::int32_t> values) {
  Budget budget = patient_budget();
  const auto subject =
      std::make_shared<discover::Study>(rules_of(game), rules::Arguments{}, budget);
  const std::int64_t period = std::ssize(values) - start;
  const check::PeriodicTable table{
      Value::grundy, {.corner = {0}, .sizes = {1}}, start, period, std::move(values)};
  try {
    discover::certify(table, subject, budget);
    return true;
  } catch (const check::Rejected&) {
    return false;
  }
}

TEST(PeriodProof, StatesTheClassicalResults) {
  // As in Berlekamp, Conway and Guy, "Winning Ways", chapter 4.
  EXPECT_EQ(prove("kayles", {.value = Value::grundy}).statement,
            "The Grundy values have period 12 for n >= 71.\n"
            "By n % 12, from 0: 4 1 2 8 1 4 7 2 1 8 2 7\n"
            "Exceptions: G(0) = 0, G(3) = 3, G(6) = 3, G(9) = 4, G(11) = 6, G(15) = 7, G(18) = 3, "
            "G(21) = 4,\n  G(22) = 6, G(28) = 5, G(34) = 6, G(39) = 3, G(57) = 4, G(70) = 6\n"
            "The player to move loses exactly where n == 0.");
  EXPECT_TRUE(prove("dawsons-kayles")
                  .statement.ends_with("n % 34 in [5, 9, 21, 25, 29] or n in [0, 1, 15, 35]."));
  EXPECT_EQ(prove("subtraction", {{{"S", {1, 3, 4}}}, Value::grundy}).statement,
            "The Grundy values have period 7 in n.\nBy n % 7, from 0: 0 1 0 1 2 3 2\n"
            "The player to move loses exactly where n % 7 in [0, 2].");
}

TEST(PeriodProof, ReachesTheLongPeriodsOfOctalGames) {
  // The game 0.156, whose period was found by Kenyon (1967).
  EXPECT_TRUE(prove("position n\nmove (0) if 0 < n < 3\nmove (n - 3) if n > 3\n"
                    "split (a) + (n - k - a) for k in 2..3 for a in 1..n - k - 1")
                  .statement.starts_with("The Grundy values have period 349 for n >= 3479."));
}

TEST(PeriodProof, DoesNotDependOnTheSpelling) {
  EXPECT_EQ(prove("position n\nmove (m) for m in n - 2..n - 1\n"
                  "split (b) + (a) for a in 1..n for b in a..n if 0 < n - a - b < 3",
                  {.value = Value::grundy})
                .statement,
            prove("kayles").statement);
}

TEST(PeriodProof, JudgesClaimsAtAnySize) {
  const std::string lost = "n % 34 in [5, 9, 21, 25, 29] or n in [0, 1, 15, 35]";
  EXPECT_EQ(prove("dawsons-kayles", {.lose = lost}).status, Status::proved);
  EXPECT_EQ(prove("dawsons-kayles", {.lose = "n < 34e9 and (" + lost + ")"}).counterexample,
            check::State{std::int64_t{34'000'000'005}});
}

TEST(PeriodProof, IsOnlyCheckedWhereTheRulesAreNotShownToRepeat) {
  const discover::Report report =
      prove("position n\nmove (n - k) for k in [2, 6, 7, 11, 12, 16, 18] if k > 2 or isqrt(n)");
  EXPECT_EQ(report.status, Status::checked);
  EXPECT_NE(report.statement.find("n % 314 in"), std::string::npos) << report.statement;
}

TEST(PeriodSoundness, ShortWindowsAndFarChangesProveNothing) {
  // The octal game 0.4 starts 0 0 0, which a bound counted from the heap 0 would take for enough.
  EXPECT_FALSE(is_a_period("position n\nsplit (a) + (n - 1 - a) for a in 1..n - 2", 0, {0}));
  const std::string one = "position n\nmove (n - 1)";
  EXPECT_TRUE(is_a_period(one, 0, {0, 1}));
  EXPECT_TRUE(is_a_period(one, 1, {0, 1, 0, 1, 0}));
  for (const char* twist :
       {"\nmove (n - 5000)", " if n != 1e12", "\nmove (0) if n % 1e9 == 0 and n > 0", "\nmisere",
        "\nwin by reaching n == 1001", "\nmove (n + 1) if n % 2 == 1", "\nmove (n / 2) if n > 1e5",
        "\nsplit (1) + (n - 1) if n > 3000"}) {
    EXPECT_FALSE(is_a_period(one + twist, 0, {0, 1})) << twist;
  }
  EXPECT_FALSE(is_a_period(one, 0, {0, -1}));
  EXPECT_FALSE(is_a_period("grundys-game", 0, {0}));
  EXPECT_FALSE(
      period_of("position n\nsplit (a) + (n - 1 - a) for a in 0..n\nmisere", Value::outcome));
}

std::string random_heap_game(std::mt19937& random, int kind) {
  const auto pick = [&](std::initializer_list<const char*> choices) {
    return std::string(*(choices.begin() + random() % choices.size()));
  };
  const auto amount = [&] { return 1 + random() % 7; };
  std::string text = "position n in " + pick({"0..", "0..", "0..", "2..", "0..1e9"});
  if (kind == 0) {
    for (int taken = 1; taken <= 3; ++taken) {
      const auto digit = random() % 8;
      if ((digit & 1U) != 0) text += fmt::format("\nmove (0) if n == {}", taken);
      if ((digit & 2U) != 0) text += fmt::format("\nmove (n - {0}) if n > {0}", taken);
      if (digit < 4) continue;
      text += fmt::format("\nsplit (a) + (n - {0} - a) for a in 1..n - {0} - 1", taken);
    }
    return text + "\nmove (n - 4)";
  }
  text += kind == 1 ? "" : ", last in 0..2";
  for (int moves = 0; moves < 2; ++moves) {
    text += fmt::format("\nmove (n - k{}) for k in [{}, {}]{}",
                        kind == 1 ? "" : pick({", k % 3", ", 2 - last"}), amount(), amount(),
                        kind == 1 ? pick({"", "", " if n % 3 != 1", " if n > 9", " if player == 1"})
                                  : pick({"", " if k % 3 != last"}));
  }
  return text + pick({"", "", "\nmisere", "\ndraw by reaching n == 3", "\nwin by reaching n == 8"});
}

std::set<Parts> in_one_order(const std::vector<Parts>& moves) {
  std::set<Parts> sorted;
  for (Parts parts : moves) {
    std::sort(parts.begin(), parts.end());
    sorted.insert(std::move(parts));
  }
  return sorted;
}

void expect_period_as_reference(proof::Proof& proof, int last_heap) {
  Budget budget = patient_budget();
  const rules::Rules& rules = proof.subject().rules();
  search::Window window{Position(rules.coordinates.size(), 1),
                        Position(rules.coordinates.size(), 2)};
  window.lowest[0] = 2;
  window.highest[0] = last_heap;
  const bool has_grundy = proof.value() == Value::grundy;
  const auto reference = search::solve_by_reference(
      rules, {.window = window, .needs = {.all_moves = true, .grundy = has_grundy}}, budget);
  Integer lost;
  window.for_each([&](const Position& position) {
    const Verdict expected = reference.solution->verdict(position);
    const Verdict found = proof.verdict(position, budget);
    lost += expected.outcome == Outcome::lose ? 1 : 0;
    EXPECT_TRUE(found.outcome == expected.outcome &&
                (!has_grundy || found.grundy == expected.grundy));
    if (position[0] + 2 >= last_heap) {
      std::vector<Parts> moves;
      const auto keep = [&](const Parts& parts) { return moves.push_back(parts), Next::proceed; };
      EXPECT_TRUE(proof.for_each_move_to(position, {}, keep, budget));
      EXPECT_EQ(in_one_order(moves),
                in_one_order(reference.solution->winning_moves({position}).value()));
    }
    return testing::Test::HasFailure() ? Next::stop : Next::proceed;
  });
  EXPECT_EQ(proof.count(window.lowest, window.highest, Outcome::lose, budget), lost);
}

TEST(PeriodSoundness, RandomGamesAgreeWithTheReferenceBeyondTheirTables) {
  const char* wanted = std::getenv("WHOWINS_RANDOM_GAMES");
  const int games = wanted != nullptr ? std::stoi(wanted) : 24;
  std::mt19937 random(3);  // NOLINT(*-random-generator-seed)
  int proved = 0;
  for (int i = 0; i < games && !HasFailure(); ++i) {
    const int kind = i % 4 == 0 ? 0 : 1 + i % 2;
    const std::string game = random_heap_game(random, kind);
    SCOPED_TRACE(game);
    const bool wants_grundy = i % 3 == 0 && !rules_of(game).why_no_grundy();
    const auto proof = period_of(game, wants_grundy ? Value::grundy : Value::outcome);
    if (!proof) continue;
    ++proved;
    expect_period_as_reference(*proof, kind == 0 ? 400 : 2000);
  }
  RecordProperty("proved", proved);
  EXPECT_GT(proved, games * 2 / 3);
}

TEST(PeriodProof, GivesThePublishedCounts) {
  SKIP_WITHOUT_SHARED("corpus/counts.tsv");
  int rows = 0;
  for (const std::string& line : lines_of(file_text(shared_path("corpus/counts.tsv")))) {
    std::istringstream stream(line);
    std::vector<std::string> words{"table"};
    for (std::string word; stream >> word;) words.push_back(word);
    const bool is_large = words.back() == "large" && line.size() < 120;
    if (!is_large || words[1] == "pe260" || (words[1] == "subtraction" && ++rows % 6 != 0))
      continue;
    const std::string expected = words[words.size() - 2] + "\n";
    words[1] = shared_path("corpus/games/" + words[1] + ".game");
    words.resize(words.size() - 2);
    words.insert(words.end(), {"--engine", "formula", "--time", "250"});
    EXPECT_EQ(run_whowins(words).out, expected) << line;
  }
  EXPECT_GT(rows, 50);
}

}  // namespace
}  // namespace whowins::test
