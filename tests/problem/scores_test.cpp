// Scores and list positions, through the public API and the commands.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <random>

#include "support/messages.hpp"
#include "support/program.hpp"
#include "whowins/solver.hpp"

namespace whowins::test {
namespace {

/// The first player's lead, by trying every play on the rows, which are played side by side.
int lead_in(std::vector<std::vector<int>> rows) {
  std::optional<int> best;
  for (std::vector<int>& row : rows) {
    const std::vector<int> whole = row;
    for (const bool from_left : {true, false}) {
      if (whole.empty()) break;
      row.assign(whole.begin() + (from_left ? 1 : 0), whole.end() - (from_left ? 0 : 1));
      const int lead = (from_left ? whole.front() : whole.back()) - lead_in(rows);
      best = std::max(best.value_or(lead), lead);
    }
    row = whole;
  }
  return best.value_or(0);
}

TEST(Scores, EqualThoseOfEveryPlayAndTheMoveReachesThem) {
  const Game game = Game::parse(
      "position A[] in ..\nmove (A[1..]) gain A[0] if len(A) > 0\n"
      "move (A[..len(A) - 2]) gain A[len(A) - 1] if len(A) > 0");
  std::mt19937 random(2);
  for (int round = 0; round < 60; ++round) {
    std::vector<std::vector<int>> rows(1 + round % 2);
    std::vector<std::string> words;
    for (std::vector<int>& row : rows) {
      row.resize(1 + random() % 4);
      for (int& coin : row) coin = static_cast<int>(random() % 11) - 5;
      words.insert(words.end(), {"+", fmt::format("[{}]", fmt::join(row, ","))});
    }
    Solver solver(game);
    const Query query = Query::parse(game, {words.begin() + 1, words.end()});
    const Answer answer = solver.solve(query, {.all_moves = true});
    const int lead = lead_in(rows);
    ASSERT_EQ(answer.score, lead) << game.to_text(query.position);
    EXPECT_EQ(answer.outcome, lead > 0 ? Outcome::win : lead < 0 ? Outcome::lose : Outcome::draw);
    EXPECT_EQ(answer.moves->empty(), lead <= 0);
    EXPECT_EQ(solver.gain(query, *answer.move) - *solver.solve({*answer.move}).score, lead);
  }
}

TEST(Scores, CountEndingsTwinMovesAndHugeGains) {
  const auto score = [](const std::string& rules, int player = 1) {
    return Game::parse("position n\n" + rules).solve({3}, {.player = player}).score.value();
  };
  EXPECT_EQ(score("move (0) gain k for k in [1, 5, 2] if n > 0"), 5);
  EXPECT_EQ(score("move (n - 1) gain 1e30"), mpz_class("1" + std::string(30, '0')));
  EXPECT_EQ(score("move (n - 1) gain player == 1 ? 2**62 : -2**62"), mpz_class(3) << 62);
  EXPECT_EQ(score("move (n - 1) gain 1\n\"Second\" scores 10*n if n == 1"), -10);
  EXPECT_EQ(score("move (n - 1) gain 1\n\"Second\" scores 10*n if n == 1", 2), 10);
  EXPECT_TRUE(has(refusal_of([&] { score("move (3 - n) gain 1"); }), "can go on for ever"));
}

std::string said(const std::string& command, std::string_view input = "") {
  const Scratch scratch;
  scratch.write("in", input);
  const Finished run = run_shell("whowins " + command + " <in", scratch.folder());
  return run.out + run.err;
}

TEST(ListQueries, TakeEveryFormOfAList) {
  for (const char* words : {"coins=2,5", "5 2", "2,5", "[2,5]", "'([2, 5])'", "coins=@in"}) {
    EXPECT_EQ(said(std::string("solve silver-dollar ") + words, "2\r\n5\r\n"),
              "First wins: move to ([2, 3])\n")
        << words;
  }
  EXPECT_EQ(said("solve silver-dollar coins=[]"), "Second wins\n");
  EXPECT_EQ(said("solve token-on-a-graph E=@in 1", "1 2\n\n2 3\n"), "Second wins\n");
  EXPECT_EQ(said("solve token-on-a-graph E=[[1,2],[2,1]] 1"), "Draw: move to (2)\n");
  EXPECT_TRUE(has(said("solve token-on-a-graph E=1,2 1"), "a list of lists is written"));
  EXPECT_TRUE(has(said("solve token-on-a-graph E=[[1,2,3]] 1"), "a list in E has length 3, not 2"));
  EXPECT_TRUE(has(said("solve toads-and-frogs T.F --format json"), R"({"position": [["T.F"]])"));
  EXPECT_TRUE(has(said("solve chomp 2,2 --format json"), R"("move": [[["2", "1"]]])"));
  EXPECT_TRUE(has(said("solve coins-in-a-row --score --format json"), R"("score": "11")"));
  EXPECT_EQ(said("solve chomp --batch - --format winner", "2,1\n[2, 2]\nrows=3,2\n"),
            "Second\nFirst\nSecond\n");
  EXPECT_EQ(said("solve toads-and-frogs --batch - --format winner", "T.\n.F\n"), "Toads\nFrogs\n");
  EXPECT_TRUE(has(refusal_of([] { (void)Game::load("chomp").solve({3, 1}); }), "its length"));
}

TEST(ListQueries, MakeTablesAndPlots) {
  EXPECT_EQ(said("table coins-in-a-row A=1,9 --value score --format csv"),
            "l,r,score\n0,0,0\n0,1,1\n0,2,8\n1,1,0\n1,2,9\n2,2,0\n");
  EXPECT_EQ(said("table silver-dollar 'coins[0]=1..3' 'coins[1]=3..4' --only lose --where "
                 "'sum(coins) > 5'"),
            "coins[0],coins[1],outcome\n3,4,lose\n");
  EXPECT_TRUE(has(said("plot coins-in-a-row --value score"), "coins-in-a-row: score"));
  EXPECT_TRUE(has(said("plot chomp rows=4,0,0 'rows[1]=0..4' 'rows[2]=0..4'"), "chomp rows[0]=4"));
  EXPECT_TRUE(has(said("table nim 0..3 --value score"), "there are no scores"));
}

TEST(ListQueries, PlotNegativeScoresInBands) {
  const std::string plot = said("plot coins-in-a-row A=-1000000000,-1 --value score");
  EXPECT_TRUE(has(plot, "-1000000000"));
  EXPECT_EQ(plot.find('\0'), std::string::npos);
}

TEST(ListQueries, TakeEveryLineOfABatchOfTextAsAQuery) {
  const Game game = Game::parse("position s[] in \".#s\"\nmove (s[1..]) if len(s) > 0");
  const Batch batch = Batch::parse(game, "#..\r\n\r\ns\r\n.#.\ns=\"#\"");
  std::string read;
  for (std::size_t i = 0; i < batch.size(); ++i) read += game.to_text(batch[i].position);
  EXPECT_EQ(read, R"(("#..")("s")(".#.")("#"))");
}

TEST(ListQueries, WarnOfADigitThatShouldBeACharacter) {
  const Game game = Game::parse("position s[] in \"01\"\nmove (s[1..]) if s[0] == 1");
  EXPECT_TRUE(has(game.warnings().at(0), "write '1' for the digit"));
}

TEST(ListQueries, ArePlayed) {
  const std::string match = said("play coins-in-a-row", "hint\n1 4\nundo\n0 3\n2 3\n");
  EXPECT_TRUE(has(match, "Move to (0, 3). With best play, you lead by 11 at the end."));
  EXPECT_TRUE(has(match, "That gains 15, so I lead by 7."));
  EXPECT_TRUE(has(match, "You have no move. You win by 11."));
  EXPECT_TRUE(has(said("play toads-and-frogs T.", "T.\n.T\n"), "I have no move. You win."));
}

TEST(ListQueries, AreNotProvedByMethodsThatCannotReadThem) {
  EXPECT_TRUE(has(said("export chomp"), "the position holds a list"));
  EXPECT_TRUE(has(said("export coins-in-a-row"), "the rules have scores"));
}

TEST(ListQueries, AreProvedOnlyForParametersThatSuitTheList) {
  const auto status = [](const std::string& parameters, const char* list) {
    Game game = Game::parse("param K in 1..9, " + parameters +
                            "\nposition n\nmove (n - 1) if K >= 2 and len(S) > 0");
    game.set_all(game.read_parameters({list}));
    return Solver(game).prove(Claim{.lose = "n % 2 == 0"}).status;
  };
  EXPECT_EQ(status("N in 1..K, S[N]", "S=1,3"), Proof::Status::proved);
  EXPECT_EQ(status("S[1..K]", "S=1,3"), Proof::Status::proved);
  EXPECT_EQ(status("S[][2] in [0..9, 0..K]", "S=[[9,2]]"), Proof::Status::proved);
  EXPECT_EQ(status("S[][2] in [0..9, 0..K]", "S=[[9,1]]"), Proof::Status::refuted);
}

TEST(ListQueries, NeverCountTheTurnsOfACancelledStart) {
  const Game game = Game::parse("param K\nposition n\nmove (n - 1)\nstart (1) times K");
  EXPECT_EQ(Solver(game).solve(Query::parse(game, {"K=9"}), {.turns = true}).turns, 9);
  EXPECT_THROW(Query::parse(game, {"K=101"}), Error);
}

}  // namespace
}  // namespace whowins::test
