// Long periods of games that cut up a heap, and the table that finds and checks them.

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <random>

#include "check/split_table.hpp"
#include "discover/period_finder.hpp"
#include "discover/rare_mask.hpp"
#include "proof/audit.hpp"
#include "proof/proving.hpp"
#include "search/engines.hpp"

namespace whowins::test {
namespace {

/// The game 0.356, spelt otherwise than in the catalogue. Its period is 142, from 7315.
constexpr const char* austins_game =
    "position n\nmove (0) if 0 < n < 3\nmove (m) for m in [n - 3, n - 1] if m > 0\n"
    "split (b) + (a) for a in 1..n for b in 1..n if 2 <= n - a - b <= 3\n";

discover::SharedStudy study_of(const std::string& game, const rules::Arguments& arguments = {}) {
  Budget budget;
  return std::make_shared<discover::Study>(rules_of(game), arguments, budget);
}

std::optional<check::PeriodicTable> grown_period(const discover::SharedStudy& study) {
  Budget budget = patient_budget();
  const auto found =
      discover::find_period({.subject = study, .value = check::Value::grundy, .effort = 1}, budget);
  if (!found.solution) return std::nullopt;
  return std::get<check::PeriodicTable>(*found.solution);
}

bool is_certified(const check::PeriodicTable& table, const discover::SharedStudy& study) {
  Budget budget = patient_budget();
  try {
    return discover::certify(table, study, budget) != nullptr;
  } catch (const check::Rejected&) {
    return false;
  }
}

/// With each mask in turn for a stretch of the rows, and then with the finder's.
void expect_table_as_engine(const discover::SharedStudy& study, int rows, std::mt19937& random,
                            bool by_reference) {
  Budget budget = patient_budget();
  const check::LinearGame& game = study->linear(budget);
  const Integer least = game.domain.lowest(0).value();
  const search::Request request{.window = search::Window{{least}, {least + rows}},
                                .needs = {.grundy = true}};
  const auto truth = by_reference ? search::solve_by_reference(study->rules(), request, budget)
                                  : search::solve(study->rules(), request, budget);
  const check::SetContext::Watch watch(game.context(), budget);
  check::SplitTable table(game, study->rules(), budget);
  for (int row = 0; row < rows; ++row) {
    ASSERT_TRUE(table.grow());
    ASSERT_EQ(table.values().back(), truth.solution->verdict({least + row}).grundy.value.word())
        << "in row " << row;
    if (row % 16 != 0) continue;
    table.set_mask(row % 64 == 0 ? discover::choose_rare_mask(table.values())
                                 : static_cast<std::int64_t>(random() % 256));
  }
}

TEST(SplitTable, AgreesWithTheReferenceOnRandomGamesUnderAnyMask) {
  std::mt19937 random(5);  // NOLINT(*-random-generator-seed)
  const auto pick = [&](std::initializer_list<const char*> choices) {
    const char* const choice = *(choices.begin() + random() % choices.size());
    return fmt::format(fmt::runtime(choice), 1 + random() % 4);
  };
  for (int i = 0; i < 60 && !HasFailure(); ++i) {
    std::string game =
        pick({"position n", "position n", "position n in {}..", "position n in 0..1e30"});
    game += pick({"\nmove (n - {})", "\nmove (0) if n == {}", "\nmove (n - k) for k in 1..{}",
                  "\nmove (n - {}) if n % 3 == 1", "\nmove (n / 2) if n > {}", ""});
    for (int splits = 1 + i % 2; splits > 0; --splits) {
      game += pick({"\nsplit (a) + (n - {} - a) for a in 0..n",
                    "\nsplit (n - 1 - a) + (a) for a in {}..n",
                    "\nsplit (a) + (n - a) for a in {}..(n - 1) / 2",
                    "\nsplit (a) + (n - {} - a) for a in n / 3..n - 9",
                    "\nsplit (a) + (n - 2 - a) for a in 1..n step {}",
                    "\nsplit (a) + (n - {} - 2*a) for a in 0..n",
                    "\nsplit (a) + (n - 3 - a) for a in 1..n if n > 20 * {}",
                    "\nsplit (a) + ({}) + (n - 5 - a) for a in 1..n"});
    }
    SCOPED_TRACE(game);
    expect_table_as_engine(study_of(game), 150, random, true);
  }
}

TEST(SplitTable, AgreesWithTheEnginesOnLongerOctalGames) {
  std::mt19937 random(6);  // NOLINT(*-random-generator-seed)
  for (int i = 0; i < 12 && !HasFailure(); ++i) {
    const auto digit = [&](int least) { return Integer(least + int(random() % (8 - least))); };
    const rules::Arguments digits{{"D", {digit(0), digit(0), digit(4)}}};
    SCOPED_TRACE(i);
    expect_table_as_engine(study_of("octal", digits), 2500, random, false);
  }
}

TEST(SplitTable, StopsAtAPartThatIsNoSmaller) {
  Budget budget;
  const auto study = study_of("position n\nsplit (a) + (n - a) for a in 0..n if n > 1");
  const check::LinearGame& game = study->linear(budget);
  const check::SetContext::Watch watch(game.context(), budget);
  check::SplitTable table(game, study->rules(), budget);
  EXPECT_TRUE(table.grow() && table.grow());
  EXPECT_FALSE(table.grow());
}

TEST(SplitTable, IsNotGivenAMaskThatOnlySetsApartALargeValue) {
  std::vector<check::SplitTable::Value> values(200, 1);
  values[0] = values[1] = values[2] = 0;
  values[50] = 4;
  EXPECT_EQ(discover::choose_rare_mask(values), 4 * (1 + 4) + 1);
}

TEST(OctalProof, StatesAShortPeriodAfterALongStart) {
  // As found by Gangolli and Plambeck (1989).
  const std::string statement =
      prove("octal", {{{"D", {1, 2, 7}}}, check::Value::grundy}).statement;
  EXPECT_TRUE(
      statement.starts_with("The Grundy values have period 4 for n >= 46578.\n"
                            "By n % 4, from 0: "))
      << statement;
  EXPECT_LT(statement.size(), 400U);
}

TEST(OctalSoundness, NoMaskPassesAFalseValueOrFailsATrueOne) {
  const auto study = study_of(austins_game);
  check::PeriodicTable table = grown_period(study).value();
  EXPECT_TRUE(table.start == 7315 && table.period == 142 && table.rare_mask != 0);
  const auto spelt_simply = study_of("octal", {{"D", {3, 5, 6}}});
  for (const std::int64_t mask : {table.rare_mask, table.rare_mask ^ 1, std::int64_t{6}}) {
    table.rare_mask = mask;
    EXPECT_TRUE(is_certified(table, spelt_simply)) << mask;
    for (const std::int64_t row : {std::int64_t{5000}, table.rows() - 1}) {
      check::PeriodicTable wrong = table;
      wrong.labels[row] ^= 1;
      EXPECT_FALSE(is_certified(wrong, spelt_simply)) << mask;
    }
  }
}

TEST(OctalSoundness, RulesThatChangeFarAwayAreNotProved) {
  const check::PeriodicTable table = grown_period(study_of(austins_game)).value();
  for (const char* twist :
       {"move (n - 2) if n > 1e13", "split (a) + (n - 1 - a) for a in 1..n - 2 if n == 1e13 + 1"}) {
    const auto study = study_of(austins_game + std::string(twist));
    EXPECT_FALSE(grown_period(study)) << twist;
    EXPECT_FALSE(is_certified(table, study)) << twist;
  }
}

TEST(OctalSoundness, TheAuditListsEveryCutOfALongHeap) {
  Budget budget = patient_budget();
  const auto study = study_of("octal", {{"D", {3, 5, 6}}});
  check::PeriodicTable table = grown_period(study).value();
  EXPECT_NO_THROW(proof::audit(*study, {table}, nullptr, budget));
  // Only the whole list of moves shows that a value is too large.
  table.labels[table.checked_rows / 64] += 64;
  EXPECT_THROW(proof::audit(*study, {table}, nullptr, budget), proof::AuditFailed);
}

}  // namespace
}  // namespace whowins::test
