// What users get from a proof: the commands, the formula engine and exported programs.

#include <fmt/format.h>
#include <gmpxx.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <sstream>

#include "support/program.hpp"

namespace whowins::test {
namespace {

std::string exported(std::vector<std::string> words, const Scratch& scratch) {
  words.insert(words.begin(), {"export", "-o", scratch.path("main.cpp"), "--time", "250"});
  const Finished done = run_whowins(words);
  EXPECT_EQ(done.exit, 0) << done.err;
  return compile_cpp17(scratch.path("main.cpp"), scratch);
}

std::string by_formula(const std::string& game, const std::string& batch) {
  const Finished done = run_whowins(
      {"solve", game, "--batch", "-", "--engine", "formula", "--format", "winner", "--time", "250"},
      batch);
  EXPECT_EQ(done.exit, 0) << done.err;
  return done.out;
}

/// Lines of N M K L below `limit`, most of them within 2 of a boundary of the formula.
std::string stones_cases(const mpz_class& limit) {
  gmp_randclass random(gmp_randinit_default);
  const auto below = [&](const mpz_class& end) -> mpz_class { return random.get_z_range(end); };
  std::string text;
  for (int i = 0; i < 1500; ++i) {
    const mpz_class n = 2 + below(i % 3 == 0 ? 12 : limit);
    const mpz_class m = 1 + below(n);
    mpz_class l = 1 + below(n);
    const std::vector<mpz_class> edges{abs(m - l),  m + l,           2 * n - m - l,
                                       (m + l) / 2, n - (m + l) / 2, below(n)};
    const mpz_class k = edges[below(edges.size()).get_ui()] + below(5) - 2;
    if (m == l || k < 1 || k > n) continue;
    text += fmt::format("{} {} {} {}\n", n.get_str(), m.get_str(), k.get_str(), l.get_str());
  }
  return text;
}

TEST(FormulaEngine, AgreesWithTheJudgeOnStonesUpToAGoogol) {
  const std::string cases = stones_cases(mpz_class("1" + std::string(100, '0')));
  const std::string expected = run_whowins({"judge", "stones"}, cases).out;
  for (const char* winner : {"Romeo", "Strangelet", "Draw"}) {
    EXPECT_NE(expected.find(winner), std::string::npos);
  }
  EXPECT_EQ(by_formula("stones", "N M K L\n" + cases), expected);
}

TEST(FormulaEngine, AgreesWithTheJudgeOnCowCheckersUpToAGoogol) {
  gmp_randclass random(gmp_randinit_default);
  std::string cases;
  constexpr int count = 330;
  for (int bits = 1; bits <= count; ++bits) {
    const mpz_class n = 1 + random.get_z_bits(bits);
    const mpz_class x = (n + sqrt(5 * n * n)) / 2 + (bits % 3 == 0 ? bits % 2 : 0);
    const mpz_class y = x + n;
    cases += bits % 4 == 0 ? y.get_str() + " " + x.get_str() + "\n"
                           : x.get_str() + " " + y.get_str() + "\n";
  }
  const std::string board = "1" + std::string(101, '0');
  const std::string header = fmt::format("{0} {0}\n{1}\n", board, count);
  const std::string expected = run_whowins({"judge", "cow-checkers"}, header + cases).out;
  EXPECT_NE(expected.find("Farmer John"), std::string::npos);
  EXPECT_EQ(by_formula("cow-checkers", cases), expected);
}

TEST(FormulaEngine, SaysWhenWinningMovesAreTooManyToList) {
  const Scratch scratch;
  const std::string game =
      scratch.write("odd.game", "position n\nmove (n - k) for k in 1..n step 2\n");
  const auto list = [&](const char* heap) {
    return run_whowins({"solve", game, heap, "--all-moves", "--engine", "formula"});
  };
  EXPECT_EQ(list("101").exit, 0);
  const Finished many = list("200003");
  EXPECT_EQ(many.exit, 3);
  EXPECT_EQ(many.err, "whowins: a formula lists at most 100000 winning moves\n");
}

TEST(FormulaEngine, GivesWhatTheReferenceGives) {
  const auto expect_same = [](const std::string& game, const std::string& batch,
                              const char* option) {
    const auto answers = [&](const char* engine) {
      // The engines may choose different moves, and they give their own names.
      return run_shell(
          fmt::format("whowins solve {} --batch - --engine {} --format json --all-moves {} "
                      "--time 250 <<<'{}' | sed -E 's/\"(move|engine)\": "
                      "?(\\[\\[[^:]*\\]\\]|\"[a-z]*\")//g'",
                      game, engine, option, batch),
          ".");
    };
    const Finished formula = answers("formula");
    EXPECT_EQ(formula.err, "");
    EXPECT_NE(formula.out.find("\"moves\""), std::string::npos);
    EXPECT_EQ(formula.out, answers("reference").out);
  };
  expect_same("stones", "N M K L\n" + stones_cases(12).substr(0, stones_cases(12).find('\n', 900)),
              "--turns");
  expect_same("take-away", "K=3 9\nK=3 8\nK=5 7 + 3 + 14\nK=1 1 + 1", "--grundy");
  expect_same("laskers-nim", "0\n7\n8\n19\n3 + 4 + 20\n12 + 15 + 7", "--grundy");
  expect_same("kayles", "0\n9\n400\n333 + 70\n1 + 2 + 500", "--grundy");
}

TEST(FormulaEngine, SaysWhatItDoesNotKnow) {
  const Finished turns =
      run_whowins({"solve", "take-away", "K=3", "1e50+1", "--turns", "--engine", "formula"});
  EXPECT_EQ(turns.exit, 3);
  EXPECT_NE(turns.out.find("First wins"), std::string::npos);
  EXPECT_NE(turns.err.find("turns"), std::string::npos);
  EXPECT_EQ(run_whowins({"solve", "subtract-a-square", "9", "--engine", "formula"}).exit, 3);
}

TEST(FormulaEngine, MakesProgressWherePlayCanLoop) {
  const Scratch scratch;
  const std::string game = scratch.write(
      "loop.game", "position n\nmove (n + k) for k in [-2, -1, 2] if k < 0 or n % 3 == 1");
  const Finished done = run_whowins({"solve", game, "3e30+1", "--engine", "formula"});
  EXPECT_EQ(done.out, "First wins: move to (3" + std::string(30, '0') + ")\n");
}

TEST(FormulaEngine, CountsFromEachKindOfProof) {
  for (const char* table :
       {"take-away K=7 n=3..500", "nim-3 a=1..20 b=3..33 c=0..17", "cow-checkers x=2..90 y=5..77",
        "laskers-nim n=0..50", "dawsons-kayles n=7..400", "stones N=30 K=4 L=9 M=2..29"}) {
    for (const char* only : {"win", "lose", "draw"}) {
      if (only[0] != 'l' && table[0] != 's') continue;
      const auto count = [&](const char* engine) {
        return run_shell(fmt::format("whowins table {} --only {} --count --engine {} --time 250",
                                     table, only, engine),
                         ".")
            .out;
      };
      const std::string by_proof = count("formula");
      EXPECT_NE(by_proof, "");
      EXPECT_EQ(by_proof, count("search")) << table << " " << only;
    }
  }
  EXPECT_EQ(
      run_whowins({"table", "take-away", "K=9", "n=1..1e20", "--only", "lose", "--count"}).out,
      "10000000000000000000\n");
}

TEST(Export, StonesPassesTheJudgesTests) {
  const Scratch scratch;
  const std::string program = exported({"stones", "--read", "N M K L"}, scratch);
  const std::string cases = stones_cases(mpz_class("1000000000000000000"));
  EXPECT_EQ(run_program({program}, cases).out, run_whowins({"judge", "stones"}, cases).out);
  for (const char* bad : {"5 5 2", "5 6 2 3", "5 5 2 x", "99999999999999999999 1 1 2",
                          "9223372036854775807 9223372036854775806 2 9223372036854775807"}) {
    const Finished refused = run_program({program}, bad);
    EXPECT_EQ(refused.exit, 2) << bad;
    EXPECT_EQ(refused.out, "") << bad;
  }

  SKIP_WITHOUT_SHARED("judge/stones.tsv");
  std::string input;
  std::string expected;
  for (const std::string& line : lines_of(file_text(shared_path("judge/stones.tsv")))) {
    if (line.starts_with('N')) continue;
    input += line.substr(0, line.rfind('\t')) + "\n";
    expected += line.substr(line.rfind('\t') + 1) + "\n";
  }
  EXPECT_EQ(run_program({program}, input).out, expected);
}

TEST(Export, CowCheckersPassesTheJudgesTests) {
  const Scratch scratch;
  const std::string program = exported({"cow-checkers", "--read", "M N T: x y"}, scratch);
  EXPECT_EQ(run_program({program}, "9 9 \r\n2\r\n1 1\r\n5 3\r\n").out, "Bessie\nFarmer John\n");
  SKIP_WITHOUT_SHARED("judge/cow-checkers");
  for (const std::string& input : files_in(shared_path("judge/cow-checkers"), ".in")) {
    EXPECT_EQ(run_program({program}, file_text(input)).out,
              file_text(input.substr(0, input.size() - 2) + "out"));
  }
}

TEST(Export, KeepsNamesAsTextAndSolvesSums) {
  const Scratch scratch;
  const std::string game = scratch.write(
      "odd.game", "players \"a?\?/ %s é\", \"*/ B\\\"\nposition int\nmove (int - k) for k in 1..3");
  const std::string program = exported({game, "--sum"}, scratch);
  EXPECT_EQ(run_program({program}, "2 5 6\n3 1 2 7\n0").out, "a?\?/ %s é\n*/ B\\\n*/ B\\\n");
}

TEST(Export, PeriodsServeSumsAndPhases) {
  const Scratch scratch;
  EXPECT_EQ(run_program({exported({"kayles", "--sum"}, scratch)},
                        "1 0\n2 70 11\n2 70 82\n2 9223372036854775807 7")
                .out,
            "Second\nSecond\nFirst\nSecond\n");
  const std::string game =
      scratch.write("up.game", "position n in 3..1e12\nmove (n + k) for k in [2, 5 + player]");
  std::string cases;
  for (std::int64_t n = 0; n < 40; ++n) cases += fmt::format("{}\n", 1'000'000'000'000 - n * n);
  EXPECT_EQ(run_program({exported({game}, scratch)}, cases).out,
            run_whowins({"solve", game, "--batch", "-", "--format", "winner", "--engine", "search"},
                        cases)
                .out);
}

TEST(Export, LeavesTheFileAloneWithoutAProof) {
  const Scratch scratch;
  const std::string file = scratch.write("old.cpp", "old");
  EXPECT_EQ(run_whowins({"export", "cow-digit", "-o", file}).exit, 3);
  EXPECT_EQ(run_whowins({"export", "stones", "-o", file}).exit, 2);
  EXPECT_EQ(run_whowins({"export", "stones", "--read", "N M K", "-o", file}).exit, 2);
  EXPECT_EQ(run_whowins({"export", "misere-wythoff", "--sum", "-o", file}).exit, 2);
  EXPECT_EQ(file_text(file), "old");
}

TEST(OutputFiles, NeverReplaceTheRulesOrEachOther) {
  const Scratch scratch;
  const std::string rules = "position n\nmove (n - 1)\n";
  const std::string game = scratch.write("a.game", rules);
  ASSERT_EQ(run_shell("ln -s a.game link.png && ln a.game hard", scratch.folder()).exit, 0);
  for (const std::string words :
       {"export a.game -o a.game", "prove a.game --certificate ./a.game", "prove a.game --dot hard",
        "plot a.game n=0..9 -o link.png", "prove a.game --certificate same --dot ./same"}) {
    const Finished done = run_shell("whowins " + words, scratch.folder());
    EXPECT_EQ(done.exit, 2) << words;
    EXPECT_EQ(done.out, "") << words;
  }
  EXPECT_EQ(file_text(game), rules);
}

TEST(OutputFiles, AreAllKeptIfOneFails) {
  const Scratch scratch;
  const std::string kept = scratch.write("k.json", "keep");
  // The second name is allowed, but leaves no room for that of a draft.
  for (const std::string& dot : {std::string("no/such/d.dot"), std::string(255, 'd')}) {
    EXPECT_EQ(run_whowins({"prove", "cow-checkers", "--certificate", kept, "--dot",
                           scratch.path(dot), "--time", "250"})
                  .exit,
              2);
    EXPECT_EQ(file_text(kept), "keep");
  }
  EXPECT_EQ(files_in(scratch.folder(), "").size(), 1U);
}

TEST(Advice, NamesTheCauseAndTheRemedy) {
  const Scratch scratch;
  scratch.write("a.game", "param K in 1.. = 3\nposition n\nmove (n - k) for k in 1..K\n");
  for (const auto& [words, advice] :
       {std::pair("prove a.game", "write K=3"),
        {"export a.game", "K is symbolic"},
        {"export a.game --read 'T n K'", "--read 'T: n K'"},
        {"export a.game K=2 --read 'n K'", "K has a value already"},
        {"verify a.game K=3 a.json", "K=3 stands where verify expects FILE"}}) {
    const std::string said = run_shell(std::string("whowins ") + words, scratch.folder()).err;
    EXPECT_NE(said.find(advice), std::string::npos) << said;
  }
}

TEST(FormulaEngine, KnowsThatEndlessPlayHasNoGrundyValue) {
  const Scratch scratch;
  const std::string game = scratch.write(
      "a.game", "position n\nmove (n - k) for k in 1..2\nmove (n + 1) if n % 5 == 0 and n > 0\n");
  const Finished done =
      run_whowins({"solve", game, "20", "--grundy", "--engine", "formula", "--time", "250"});
  EXPECT_EQ(done.exit, 0) << done.err;
  EXPECT_NE(done.out.find("no Grundy value"), std::string::npos) << done.out;
}

}  // namespace
}  // namespace whowins::test
