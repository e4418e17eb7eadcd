#include "present/smt.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <filesystem>

#include "proof/proving.hpp"
#include "support/program.hpp"

namespace whowins::test {
namespace {

using check::LinearSolution;
using testing::IsSubstring;

/// The comment and the answer of each check that z3 does not answer with `unsat`.
std::string objections(const std::string& script) {
  const Finished z3 = run_program({"/usr/bin/env", "z3", "-in", "-T:100"}, script);
  const std::vector<std::string> answers = lines_of(z3.out);
  const std::vector<std::string> lines = lines_of(script);
  std::string found = z3.err;
  std::size_t checks = 0;
  for (std::size_t i = 1; i < lines.size(); ++i) {
    if (lines[i] != "(check-sat)") continue;
    EXPECT_TRUE(lines[i - 1].starts_with("; "));
    const std::string answer = checks < answers.size() ? answers[checks] : "no answer";
    if (answer != "unsat") found += answer + lines[i - 1] + "\n";
    ++checks;
  }
  EXPECT_EQ(answers.size(), checks) << z3.out;
  EXPECT_PRED_FORMAT2(IsSubstring, "; Termination", script);
  return found;
}

std::string objections(const std::string& game, const check::Certificate& certificate) {
  Budget budget = patient_budget();
  check::Subject subject(rules_of(game), {}, budget);
  return objections(present::to_smt2(subject, certificate, budget));
}

LinearSolution losing(check::Alternatives where) { return {.cases = {{std::move(where)}}}; }

void expect_confirmed(const std::string& game, const Question& question, std::string_view method) {
  SCOPED_TRACE(game);
  const discover::Report report = prove(game, question);
  ASSERT_EQ(report.method, method);
  ASSERT_NE(report.proof, nullptr);
  Budget budget = patient_budget();
  const check::Checked& checked = report.proof->checked();
  EXPECT_EQ(objections(present::to_smt2(checked.subject(), checked.certificate(), budget)), "");
}

TEST(Smt, ConfirmsTheLinearProofsOfTheCatalogue) {
  for (const char* game : {"stones", "take-away", "moores-nim", "staircase-nim"}) {
    expect_confirmed(game, {}, "linear");
  }
  for (const char* game : {"take-away", "nim"}) {
    expect_confirmed(game, {.value = check::Value::grundy}, "linear");
  }
}

TEST(Smt, ConfirmsPeriods) {
  expect_confirmed("nim", {}, "period");
  expect_confirmed("position n\nmove (n - k) for k in 2..7\nwin by reaching n == 598\n", {},
                   "period");
  for (const check::Value value : {check::Value::outcome, check::Value::grundy}) {
    expect_confirmed("subtraction", {.arguments = {{"S", {2, 5, 7}}}, .value = value}, "period");
  }
  expect_confirmed(
      "position n in ..100\nmove (n + 2) if player == 1\nmove (n + k) for k in [1, 4]\n", {},
      "period");
}

TEST(Smt, ReadsExpressionsAsTheEvaluatorDoes) {
  for (const char* text : {
           "x / 3 + 10 * (x / -3) + 100 * (x % 4) + 1000 * (x % -4)",
           "y != 0 ? x / y * 10 + x % y : 7",
           "(x & 13) + 20 * (x & -6) + 400 * (x | 5) + 8000 * (-3 xor x)",
           "(x & y) + 20 * (x | y) + 400 * (x xor y)",
           "(x >> 1) + 10 * (x << 2) + (y >= 0 ? (x >> y) + (x << y) + x ** y : 0)",
           "x * y + abs(x) * min(x, y) - max(x, 2 * y) + gcd(x, y)",
           "x < 0 or isprime(x) + isqrt(x) + popcount(x) == bitlength(x)",
           "(x in y..5 step 2) + 2 * (x in [y, 3]) + 4 * (y > 0 and x in -5..x step y)",
           "(not x) + 2 * (x < y <= 1) + 4 * (x > y) + 8 * (x and y) + 16 * (x or y)",
           "S[x % 3] + len(S) + sum(s * x for s in S if s > y)",
           "sum(k * j for k in y..x step 2 let j = k % 3)",
           "min(abs(k - x) for k in y..40 step 7) + 10 * max(s % 4 - x for s in S)",
           "y > 0 ? max(k for k in 1..20 * y if k % 5 == x % 5) : 0",
           "any(3 * k == x for k in -30..y) + 2 * all(k % 4 != 0 for k in x..y)",
       }) {
    SCOPED_TRACE(text);
    Budget budget = patient_budget();
    check::Subject subject(
        rules_of(fmt::format("param S[] = [2, 7, 5]\nposition x in -4..5, y in -2..2, v in ..\n"
                             "move (x, y, v) if 0\nwin by reaching v == ({})\nmisere\n",
                             text)),
        {}, budget);
    const rules::Expr expr = subject.parse(text, "test");
    check::Alternatives values;
    for (int x = -4; x <= 5; ++x) {
      for (int y = -2; y <= 2; ++y) {
        values.push_back(fmt::format("x == {} and y == {} and v == {}", x, y,
                                     subject.value(expr, {x, y, 0}, budget).to_string()));
      }
    }
    EXPECT_EQ(objections(present::to_smt2(subject, {losing(values), check::Ranking()}, budget)),
              "");
  }
}

TEST(Smt, FollowsOperandsThatOnlyTheirGuardsKeepFew) {
  EXPECT_EQ(objections("position n\nmove (n - 1) if n < 1000 or n > 1010 or isprime(n) < 2\n"
                       "move (n - 1 - n * k) for k in 0..n if k < 1\n",
                       {losing({"n % 2 == 0"}), {{"n"}}}),
            "");
}

TEST(Smt, ObjectsWhereACalculationFailsOrIsNotFollowed) {
  const std::string game = "position n\nmove (n - 1)\n";
  for (const char* claim : {"n % 2 == 0 * (1 / (n % 5))", "n % 2 == (isqrt(n) > 1e6)"}) {
    EXPECT_PRED_FORMAT2(IsSubstring, "sat; The solution has a value",
                        objections(game, {losing({claim}), {{"n"}}}));
  }
  EXPECT_PRED_FORMAT2(IsSubstring, "sat; Each calculation in the rules",
                      objections(game + "move (n - 1) if min(k for k in 5..n) > 0\n",
                                 {losing({"n % 2 == 0"}), {{"n"}}}));
}

TEST(Smt, TakesEndingsInOrderAndKeepsNamesApartFromItsOwn) {
  const std::string game =
      "param Int in 0..\nposition ite in 0.., mod in 0..0\nmove (ite - exists, mod) for exists in "
      "1..ite\n"
      "draw by reaching ite == Int\nwin by reaching ite <= Int\n";
  LinearSolution solution{.cases = {{{"ite == Int"}, Outcome::draw}, {{"ite < Int"}}}};
  EXPECT_EQ(objections(game, {solution, {{"ite"}}}),
            "sat; Some move leads from a won state to a lost one.\n");  // Where Int is 0.
  solution.cases.push_back({{"Int == 0"}, Outcome::draw});
  EXPECT_EQ(objections(game, {solution, {{"ite"}}}), "");
}

TEST(Smt, ObjectsToEachFalseWitnessOfTermination) {
  const std::string game = "position n\nmove (n - k) for k in 1..2\n";
  const LinearSolution plain = losing({"n % 3 == 0"});
  EXPECT_EQ(objections(game, {plain, {{"0", "n"}}}), "");
  for (const auto& ranking : std::vector<std::optional<check::Ranking>>{
           std::nullopt, check::Ranking(), {{"n - 5"}}, {{"-n", "n"}}, {{"n * n"}}}) {
    EXPECT_TRUE(objections(game, {plain, ranking}).starts_with("sat; Termination"));
  }
  LinearSolution ranked = plain;
  for (const std::string rank : {"n", "n - 1", "n / 6"}) {
    ranked.rank = rank;
    EXPECT_EQ(objections(game + "move (n) if n % 3 == 1\n", {ranked}).empty(), rank == "n");
  }
  for (const int turns : {1, 2, 3}) {
    const LinearSolution layers{.cases = {{{"n == 0"}, Outcome::lose, 0},
                                          {{"n <= 2"}, Outcome::win, 1},
                                          {{"n == 3"}, Outcome::lose, turns}},
                                .otherwise = Outcome::unknown};
    EXPECT_EQ(objections("position n in 0..3\nmove (n - k) for k in 1..2\n", {layers}).empty(),
              turns == 2);
  }
}

TEST(Smt, ObjectsToFalseGrundyValuesAndPeriods) {
  const std::string game = "position n\nmove (n - k) for k in 1..2\n";
  for (const std::string grundy : {"n % 3", "n % 2", "n % 3 * 2", "n % 3 - 1"}) {
    EXPECT_EQ(objections(game, {LinearSolution{.grundy = grundy}, {{"n"}}}).empty(),
              grundy == "n % 3");
  }
  check::PeriodicTable table{check::Value::grundy, {0, 1, {0}, {1}}, 1, 3, {0, 1, 2, 0}, 6};
  // The second has a loop that is not written out.
  for (const std::string& rules : {game, game + "move (n - 1) for k in 1..n\n"}) {
    EXPECT_EQ(objections(rules, {table, {{"n"}}}), "");
    for (const char* more :
         {"move (0) if n == 3e12\n", "move (0) if n == 3\n", "win by reaching n == 1e9\n"}) {
      EXPECT_TRUE(objections(rules + more, {table, {{"n"}}}).starts_with("sat; ")) << more;
    }
  }
  // A move into the start is not like one a period later.
  EXPECT_NE(
      objections(
          "position n\nmove (n - 2)\n",
          {check::PeriodicTable{check::Value::grundy, {0, 1, {0}, {1}}, 2, 1, {0, 0, 1}}, {{"n"}}}),
      "");
  table.strip.corner = {3};
  EXPECT_PRED_FORMAT2(IsSubstring, "sat; The table has a cell", objections(game, {table, {{"n"}}}));
  table.period = 0;
  EXPECT_THROW(objections(game, {table, {{"n"}}}), present::Unwritable);
}

TEST(Smt, ObjectsWhereAModulusDoesNotRepeat) {
  const std::string game = "param K in 1..\nposition n\nmove (n - k) for k in 1..K\n";
  LinearSolution solution = losing({"n % (K + 1) == 0"});
  solution.modulus = "K + 1";
  solution.directions = {{"n", -1}};
  EXPECT_EQ(objections(game, {solution, {{"n"}}}), "");
  for (const char* more : {"move (0) if n == 100 * K + 100\n", "win by reaching n == 100 * K\n"}) {
    EXPECT_PRED_FORMAT2(IsSubstring, "sat; Each state past the first periods",
                        objections(game + more, {solution, {{"n"}}}));
  }
  solution.cases[0].where.emplace_back("n == 100 * K");
  EXPECT_PRED_FORMAT2(IsSubstring, "not so here", objections(game, {solution, {{"n"}}}));
}

TEST(Smt, VerifyWritesTheScriptOfARejectedCertificate) {
  const Scratch scratch;
  for (const char* name : {"false-halves", "false-far"}) {
    const std::string path = project_path("tests/proof/certificates/") + name;
    const Finished run =
        run_whowins({"verify", path + ".game", path + ".json", "--smt2", scratch.path(name)});
    EXPECT_EQ(run.exit, 1) << run.err;
    EXPECT_TRUE(objections(file_text(scratch.path(name))).starts_with("sat; "));
  }
}

TEST(Smt, AnotherMethodWritesNothingAndSaysWhy) {
  const Scratch scratch;
  const std::string old = scratch.write("old.smt2", "old");
  for (const auto& [game, reason] : {std::pair("nim-3", "automaton"), {"kayles", "split"}}) {
    const Finished run = run_whowins({"prove", game, "--smt2", old});
    EXPECT_EQ(run.exit, 0);
    EXPECT_PRED_FORMAT2(IsSubstring, "old.smt2 was not written", run.err);
    EXPECT_PRED_FORMAT2(IsSubstring, reason, run.err);
  }
  EXPECT_EQ(file_text(old), "old");
}

TEST(Smt, NeverReplacesAnInputOrAnotherOutput) {
  const Scratch scratch;
  const std::string saved = scratch.path("proof.json");
  EXPECT_EQ(run_whowins({"prove", "nim", "--certificate", saved, "--smt2", saved}).exit, 2);
  EXPECT_FALSE(std::filesystem::exists(saved));
  ASSERT_EQ(run_whowins({"prove", "nim", "--certificate", saved}).exit, 0);
  EXPECT_EQ(run_whowins({"verify", "nim", saved, "--smt2", saved}).exit, 2);
  EXPECT_EQ(run_whowins({"verify", "nim", saved}).exit, 0);
}

}  // namespace
}  // namespace whowins::test
