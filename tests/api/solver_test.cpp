#include "whowins/solver.hpp"

#include <gtest/gtest.h>

#include <filesystem>
#include <set>

#include "solve/asking.hpp"

namespace whowins::test {
namespace {

using Status = Proof::Status;
using Words = std::vector<std::string>;

Error error_from(FunctionRef<void()> action) {
  try {
    action();
  } catch (const Error& error) {
    return error;
  }
  throw std::logic_error("there was no error");
}

std::string place_of(FunctionRef<void()> action) {
  const Error error = error_from(action);
  return error.source() + ":" + std::to_string(error.line()) + ":" + std::to_string(error.column());
}

Limits stopped_by(const std::atomic<bool>& stop) {
  Limits limits;
  limits.stop = &stop;
  return limits;
}

TEST(Api, ItsManualShowsARealProgramAndItsOutput) {
  const std::string page = file_text(project_path("docs/library.md"));
  EXPECT_TRUE(has(page, "```cpp\n" + file_text(project_path("examples/solver.cpp")) + "```"));
  EXPECT_EQ(page.find("```cpp"), page.rfind("```cpp"));
  const std::string output = output_of(run_program({WHOWINS_SOLVER_EXAMPLE}));
  EXPECT_TRUE(has(page, "```text\n" + output + "```"));
}

TEST(Api, StillServesAProgramForTheReleasedHeaders) {
  EXPECT_EQ(run_program({WHOWINS_RELEASED_EXAMPLE}).exit, 0);
}

TEST(Api, IsTheOnlyWayFromTheCommandsToTheSolver) {
  std::set<std::string> visible;
  for (const auto& folder : std::filesystem::directory_iterator(WHOWINS_CLI_VIEW)) {
    visible.insert(folder.path().filename());
  }
  EXPECT_EQ(visible, (std::set<std::string>{"cli", "core", "files", "judge", "plot", "runner"}));
}

TEST(Api, ErrorsTellTheirPlace) {
  EXPECT_EQ(place_of([] { Game::parse("players \"É\", \"B\" x", "g"); }), "g:1:18");
  EXPECT_EQ(place_of([] { Game::parse("position n\r\nmove (m)", "g"); }), "g:2:7");
  Solver failing(Game::parse("position n\nmove (n / (n - 2))", "g"));
  EXPECT_TRUE(place_of([&] { failing.solve({{{2}}}); }).starts_with("g:2:"));

  const Game nim = Game::load("nim");
  Solver solver(nim);
  EXPECT_EQ(place_of([&] { solver.prove(Claim{.lose = "1 + zzz"}); }), "--lose:1:5");
  EXPECT_EQ(place_of([&] { Batch::parse(nim, "1\n\n2 3\n", "b"); }), "b:3:1");
  EXPECT_EQ(place_of([&] { Batch::parse(nim, "1\n\"2\n", "b"); }), "b:2:1");
  EXPECT_EQ(place_of([&] { solver.solve_each(Batch::parse(nim, "1\n-1", "b"), {}, {}); }), "b:2:1");
  EXPECT_EQ(place_of([&] { solver.solve({{{-1}}}); }), ":0:0");
}

TEST(Api, AGameDescribesItself) {
  const Words names = Game::catalogue();
  EXPECT_TRUE(std::ranges::is_sorted(names) && std::ranges::count(names, "nim") == 1);
  EXPECT_EQ(Game::load("kayles").text(), Game::catalogue_text("kayles"));
  EXPECT_TRUE(has(refusal_of([] { Game::catalogue_text("kayle"); }), "kayles"));
  EXPECT_TRUE(Game::load("kayles").has_splits() && !Game::load("kayles").why_no_grundy());

  Game game = Game::parse(
      "players \"A\", \"B\"\nparam S[] in 1..\nparam N in 1..\nparam K in 1..N = N\n"
      "position n in 0..N\nmove (n - s) for s in S if s <= K + player",
      "mine");
  EXPECT_TRUE(game.name() == "mine" && game.players()[1] == "B");
  EXPECT_TRUE(game.depends_on_player() && game.why_no_grundy() && !game.has_splits());
  const auto parameters = game.parameters();
  ASSERT_EQ(parameters.size(), 3U);
  EXPECT_TRUE(parameters[0].is_list && parameters[0].lowest == "1" &&
              parameters[0].highest.empty());
  EXPECT_EQ(parameters[2].default_value, "N");
  EXPECT_TRUE(game.coordinates().size() == 1 && game.coordinates()[0].highest == "N");
  EXPECT_TRUE(has(game.rules_as_read(), "n in 0..N"));

  game.set_all(game.read_parameters({"S=1..2,5", "N=2**4"}));
  EXPECT_TRUE(game.values() == (Game::Parameters{{"N", {16}}, {"S", {1, 2, 5}}}));
  EXPECT_EQ(game.symbolic_parameters().at(0).default_value, "16");
  EXPECT_TRUE(has(game.rules_as_read(), "n in 0..16"));
  EXPECT_EQ(Game::parse(game.text(), game.name()).set_all(game.values()).rules_as_read(),
            game.rules_as_read());
  EXPECT_TRUE(has(refusal_of([&] { game.set_all({{"N", {}}}); }), "one number"));
}

TEST(Api, ReadsQueriesBatchesAndRanges) {
  Game game = Game::load("take-away");
  const Query query = Query::parse(game, {"K=2", "3", "4", "player=2"}, true);
  EXPECT_EQ(to_text(query.position), "(3) + (4)");
  EXPECT_TRUE(query.player == 2 && query.parameters.at("K")[0] == 2);

  const Batch batch = Batch::parse(game, "id,n\na,7\n", "b", {"K=5"});
  EXPECT_TRUE(batch.size() == 1 && batch[0].line == 2 && batch[0].parameters.at("K")[0] == 5);
  EXPECT_EQ(batch.notes(), Words{"these columns are ignored: 'id'"});
  EXPECT_TRUE(has(refusal_of([&] { batch[1]; }), "no query 1"));

  const Ranges ranges = Ranges::parse(game, {"n=5..9", "K=1..2"});
  EXPECT_TRUE(ranges.size() == 10 && ranges.axes().at(1).name == "n" && ranges.warnings().empty());
  EXPECT_TRUE(ranges.at(6) == (Coordinates{2, 6}));
  for (const int cell : {-1, 10}) EXPECT_THROW((void)ranges.at(cell), Error);
  EXPECT_EQ(Ranges::parse(game.set("K", 4), {"0..3"}).title(), "take-away K=4");
  EXPECT_TRUE(has(refusal_of([&] { Solver(Game::load("nim")).table(ranges); }), "own game"));
}

TEST(Api, VisitsAnswersInOrderWithTheirQueries) {
  const Game game = Game::load("take-away").set("K", 9);
  std::vector<Query> queries;
  for (int i = 0; i < 40; ++i) {
    queries.push_back({{{i}}});
    if (i % 4 != 0) queries.back().parameters["K"] = {i % 4};
  }
  std::size_t next = 0;
  Solver(game, {.threads = 2})
      .solve_each(
          Batch(game, queries), {.grundy = true}, [&](const Query& query, const Answer& answer) {
            EXPECT_TRUE(query.position == queries[next].position &&
                        query.parameters == queries[next].parameters);
            EXPECT_TRUE(answer.grundy == next % (next % 4 == 0 ? 10 : next % 4 + 1)) << next;
            EXPECT_EQ(answer.move.has_value(), answer.outcome == Outcome::win);
            ++next;
          });
  EXPECT_EQ(next, queries.size());
}

/// Lost at 0, and with no end to the search from a million.
constexpr const char* quick_then_endless =
    "position n\nmove (n - 1) for k in 1..10**18 * (n / 1000000) if popcount(k*k) == 200";

TEST(Api, VisitsAnAnswerBeforeTheNextIsKnownAndLetsAVisitThrow) {
  const Game game = Game::parse(quick_then_endless);
  const Error error = error_from([&] {
    Solver(game).solve_each(
        Batch::parse(game, "0\n1000000"), {},
        [](const Query&, const Answer& answer) { throw Error(Error::Kind::limit, answer.winner); });
  });
  EXPECT_STREQ(error.what(), "Second");
}

TEST(Api, APipeSeesAnAnswerBeforeTheNextIsKnown) {
  const Scratch scratch;
  scratch.write("g.game", quick_then_endless);
  scratch.write("cases", "0\n1000000\n");
  const std::string script =
      "mkfifo out; whowins solve g.game --batch cases --format winner > out & head -1 out; kill $!";
  EXPECT_EQ(output_of(run_shell(script, scratch.folder())), "Second\n");
}

TEST(Api, TellsWhatIsUnknownFromWhatDoesNotExist) {
  Solver stones(Game::load("stones").set("N", 5).set("K", 1).set("L", 3));
  const Answer draw = stones.solve({{{5}}}, {.turns = true, .log = true});
  EXPECT_TRUE(draw.outcome == Outcome::draw && !draw.turns && draw.unknown.empty());
  EXPECT_TRUE(!draw.engine.empty() && !draw.log.empty());
  EXPECT_EQ(stones.explain({{{5}}}).at(0), "moves from (5):");

  Solver formula(Game::load("cow-checkers"), {Engine::formula});
  const Answer far = formula.solve({{{1'000'000'000, 5}}}, {.move = false, .turns = true});
  EXPECT_TRUE(far.outcome == Outcome::win && !far.move && far.log.empty());
  EXPECT_TRUE(far.unknown == Words{"turns"} && !far.shortfall.empty());
}

TEST(Api, MakesTablesCountsTotalsAndSurveys) {
  const Game game = Game::load("take-away").set("K", 2);
  Solver solver(game);
  const Ranges ranges = Ranges::parse(game, {"n=1..10"});
  const Table table = solver.table(ranges, {.value = Value::grundy, .where = "n > 4"});
  ASSERT_EQ(table.rows.size(), 6U);
  EXPECT_TRUE(table.rows[0].cell == 4 && table.rows[0].value == 2 && table.unknown_cells == 0);
  EXPECT_EQ(solver.table(ranges, {.only = Outcome::lose, .count = true}).sum, 3);
  EXPECT_EQ(solver.table(ranges, {.only = Outcome::lose, .total = "n"}).sum, 18);

  const Blocks outcomes = solver.survey(ranges, Value::outcome, 4);
  EXPECT_TRUE(outcomes.columns == 3 && outcomes.rows == 1);
  EXPECT_TRUE(outcomes.count(Blocks::Kind::win, 0) == 3 &&
              outcomes.count(Blocks::Kind::win, 2) == 1);
  const Blocks values = solver.survey(ranges, Value::grundy, 2);
  EXPECT_TRUE(values.extremes[0] == 1 && values.sums[0] == 3 && values.values[0].size() == 2);
  EXPECT_TRUE(has(refusal_of([&] { solver.survey(ranges, Value::outcome, 0); }), "at least 1"));
  EXPECT_THROW(solver.survey(Ranges::parse(game, {"0..1e30"}), Value::outcome, 1), Error);

  const Game nim = Game::load("nim");
  const Table large = Solver(nim).table(Ranges::parse(nim, {"2**63-1..2**63"}), {Value::grundy});
  EXPECT_TRUE(large.rows.at(0).value == INT64_MAX &&
              large.rows.at(1).state == Table::Row::State::large);
  EXPECT_EQ(large.large_values.at(1), mpz_class(1) << 63);
}

TEST(Api, RefereesAndAdvises) {
  Solver solver(Game::load("nim"));
  const Query start{{{2}, {3}}};
  EXPECT_FALSE(solver.ending(start));
  EXPECT_EQ(solver.legal_moves(start).first.size(), 5U);
  EXPECT_FALSE(solver.legal_moves(start, 1).are_all);
  EXPECT_EQ(to_text(solver.read_move(start, "3 -> 1")), "(2) + (1)");
  EXPECT_TRUE(has(refusal_of([&] { solver.read_move(start, "1 + 1"); }), "just one part"));
  EXPECT_EQ(to_text(*solver.advise(start).move), "(2) + (2)");
  const Answer lost = solver.advise({{{2}, {2}}, 2});
  EXPECT_TRUE(lost.winner == "First" && lost.move && lost.turns == 4);

  Solver stones(Game::load("stones"));
  const Query over{{{3}}, 1, {{"N", {5}}, {"K", {2}}, {"L", {3}}}};
  EXPECT_TRUE(stones.ending(over)->outcome == Outcome::lose &&
              !stones.ending(over)->condition.empty());
  EXPECT_TRUE(stones.legal_moves(over).first.empty());
  EXPECT_TRUE(has(refusal_of([&] { stones.advise(over); }), "is over"));
  EXPECT_TRUE(has(refusal_of([&] { stones.read_move(over, "2"); }), "is over"));
}

TEST(Api, ProvesVerifiesAndExports) {
  Solver solver(Game::load("take-away").set("K", 3));
  const Proof proof = solver.prove(Claim{.lose = "n % 4 == 0"});
  EXPECT_TRUE(proof.status == Status::proved && proof.scope == "every position, with K=3");
  EXPECT_TRUE(has(proof.smt2(), "(check-sat)") && !proof.log.empty());
  EXPECT_TRUE(has(refusal_of([&] { (void)proof.dot(); }), "no automaton"));
  EXPECT_EQ(solver.verify(proof.certificate()).status, Status::proved);
  EXPECT_EQ(solver.prove(Value::grundy).status, Status::proved);
  EXPECT_TRUE(has(solver.export_cpp("n", true), "int main()"));

  const Proof refuted = solver.prove(Claim{.lose = "n % 8 == 0"});
  EXPECT_STREQ(to_string(refuted.status), "refuted");
  EXPECT_TRUE(refuted.counterexample.at(0).first == "n" && refuted.counterexample[0].second == 4);
  EXPECT_EQ(refusal_of([&] { (void)refuted.certificate(); }), "there is no proof");
  EXPECT_THROW(solver.prove(Claim{}), Error);
  EXPECT_THROW(solver.prove(Value::turns), Error);
  EXPECT_TRUE(has(refusal_of([&] { solver.verify("no", "f.json"); }), "f.json"));

  std::string forged = proof.certificate();
  forged.replace(forged.find("% 4"), 3, "% 5");
  const Proof rejected = solver.verify(forged);
  EXPECT_EQ(rejected.status, Status::rejected);
  EXPECT_TRUE(has(rejected.smt2(), "(check-sat)"));
  EXPECT_EQ(refusal_of([&] { (void)rejected.certificate(); }), "there is no proof");

  const Proof automaton = Solver(Game::load("nim-3")).prove();
  EXPECT_TRUE(has(automaton.dot(), "digraph") &&
              automaton.walnut().contains(Proof::walnut_commands));
}

TEST(Api, MakesCasesForAProgram) {
  const Game game = Game::load("take-away").set("K", 3);
  Exam exam = Solver(game).exam(Ranges::parse(game, {"n=0..1e6"}), {.input = "{n}", .count = 40});
  EXPECT_TRUE(exam.cases().size() == 40 && exam.shortfall().empty() &&
              exam.answers()[1] == "Second");
  for (const Exam::Case& one : exam.cases()) {
    EXPECT_EQ(one.answer, std::stol(one.input) % 4 == 0 ? "Second" : "First");
  }
  EXPECT_EQ(exam.describe(exam.cases()[1]), "K=3 n=1");
  EXPECT_EQ(exam.explain(exam.cases()[1]), "First wins by moving to (0).");
  const std::vector<Exam::Case> below = exam.cases_below(exam.cases().back());
  EXPECT_TRUE(!below.empty() && below.back().values < exam.cases().back().values);
  EXPECT_TRUE(has(refusal_of([&] { exam.describe({}); }), "not one of"));
}

TEST(Api, FindsNoTableTwice) {
  const Game game = Game::load("subtract-a-square");
  Solver solver(game, {Engine::search});
  const Answer first = solver.solve({{{300'000}}});
  Limits no_room;
  no_room.memory_bytes = 20'000;
  EXPECT_EQ(Solver(game, {Engine::search, 1, no_room}).solve({{{300'000}}}).outcome,
            Outcome::unknown);
  solver.set_limits(no_room);
  EXPECT_EQ(solver.limits().memory_bytes, no_room.memory_bytes);
  EXPECT_EQ(solver.solve({{{300'000}}}).outcome, first.outcome);
  EXPECT_NE(solver.solve({{{299'999}}}).outcome, Outcome::unknown);
}

// A raised flag stops any work of more than a few thousand steps.
TEST(Api, FindsNoProofTwiceAndGoesOnAfterAStop) {
  std::atomic<bool> stop = true;
  Solver solver(Game::load("cow-checkers"), {.limits = stopped_by(stop)});
  EXPECT_EQ(error_from([&] { solver.prove(); }).kind(), Error::Kind::interrupted);
  stop = false;
  const Proof proof = solver.prove();
  stop = true;
  EXPECT_EQ(solver.prove().statement, proof.statement);
  EXPECT_EQ(error_from([&] { solver.solve({{{4, 6}}}); }).kind(), Error::Kind::interrupted);
  stop = false;
  EXPECT_EQ(solver.solve({{{40000, 60000}}}).engine, "formula");
  EXPECT_NE(Solver(solver.game()).solve({{{4, 6}}}).engine, "formula");
}

TEST(Api, LetsCallsShareTheirTime) {
  Limits limits;
  limits.seconds = 3600;
  limits.since = std::chrono::steady_clock::now() - std::chrono::hours(2);
  const Answer late = Solver(Game::parse(endless_loop), {.limits = limits}).solve({{{5}}});
  EXPECT_TRUE(has(late.shortfall, "within 3600 s"));
}

TEST(Api, TheCommandsPassOnThePlanAndTheNotice) {
  EXPECT_TRUE(has(answer_to("prove nim --explain"), "\nplan:\n  "));
  const Scratch scratch;
  const std::string script =
      "mkfifo err; whowins solve moores-nim 900 900 900 --engine search 2> err & head -1 err; kill "
      "$!";
  EXPECT_TRUE(has(run_shell(script, scratch.folder()).out, "whowins: note: "));
}

}  // namespace
}  // namespace whowins::test
