// Proofs for lists of every length. WHOWINS_LIST_GAMES=2000 tries so many random games.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cmath>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <random>

#include "discover/list_prover.hpp"
#include "present/list_statement.hpp"
#include "proof/list_file.hpp"
#include "proving.hpp"
#include "rules/print.hpp"
#include "search/engines.hpp"
#include "solve/list_formula.hpp"
#include "whowins/solver.hpp"

namespace whowins::test {
namespace {

const std::string each_place = " for i in 0..len(A) - 1";
const std::string nim_move = "move (replace(A, i, v))" + each_place + " for v in 0..A[i] - 1\n";
const std::string one_from_each = "position sorted A[]\nmove ([A[i] - (i in S)" + each_place +
                                  "]) for S in subsets(0..len(A) - 1) if len(S) > 0\n";
const std::string even_total =
    "position sorted A[] in -9..9, total in ..\n"
    "move (remove(A, i), player == 1 ? total + A[i] : total)" +
    each_place +
    "\n\"First\" wins if len(A) == 0 and total % 2 == 0\n\"Second\" wins if len(A) == 0\n";

discover::ListReport list_report(const rules::Rules& rules, std::optional<std::string> claim = {},
                                 double seconds = 10) {
  Budget budget = patient_budget().with_steps(std::llround(seconds * Budget::steps_in_a_second));
  return discover::prove_lists({rules, {}, check::Value::outcome, std::move(claim)}, budget);
}

/// Every list of up to `longest` of the least `values` items, with small values for the rest.
std::vector<Position> short_lists(const rules::Rules& rules, int longest, int values) {
  std::vector<std::vector<Datum>> all{{}};
  for (const rules::Declaration& name : rules.coordinates) {
    const Integer least = name.lowest ? std::max<Integer>(name.lowest->value, -2) : -1;
    std::vector<Datum> choices{least, least + 1, least + 2};
    if (name.is_list()) {
      choices = {Datum(std::vector<Datum>())};
      for (std::size_t i = 0; std::cmp_less(choices[i].size(), longest); ++i) {
        for (int item = 0; item < values; ++item) {
          std::vector<Datum> items(choices[i].items().begin(), choices[i].items().end());
          items.emplace_back(least + item);
          if (!name.is_sorted || std::ranges::is_sorted(items)) choices.emplace_back(items);
        }
      }
    }
    for (const std::vector<Datum>& start : std::exchange(all, {})) {
      for (const Datum& choice : choices) all.emplace_back(start).push_back(choice);
    }
  }
  Budget budget;
  std::vector<Position> positions;
  for (const std::vector<Datum>& one : all) {
    if (rules::Evaluator(rules, budget).in_range(pack(one, rules)))
      positions.push_back(pack(one, rules));
  }
  return positions;
}

/// The answers and the moves of a proof against the reference, with each parameter 2 and then 3.
void compare_with_reference(const rules::Rules& unbound,
                            const std::shared_ptr<proof::ListProof>& proof) {
  for (const int value : {2, 3}) {
    Budget budget = patient_budget();
    rules::Arguments arguments;
    for (const rules::Declaration& name : unbound.parameters) arguments[name.name] = {value};
    const rules::Rules rules = rules::bind(unbound, arguments, budget);
    search::Request request{.needs = {.grundy = proof->checked().value() == check::Value::grundy}};
    for (const Position& position : short_lists(rules, rules.coordinates[0].is_sorted ? 4 : 3, 5)) {
      if (!proof->reduced().local().length || position[0] == value)
        request.games.push_back({position});
    }
    ASSERT_FALSE(request.games.empty());
    const search::Solved truth = search::solve_by_reference(rules, request, budget);
    solve::ListShelf shelf;
    shelf.keep(proof);
    const search::Solved found = shelf.answer(unbound, rules, request, budget);
    for (const Parts& game : request.games) {
      SCOPED_TRACE(rules::to_text(game, rules));
      const Verdict expected = truth.solution->judge(game);
      ASSERT_EQ(found.solution->judge(game).outcome, expected.outcome);
      if (request.needs.grundy) {
        ASSERT_EQ(found.solution->judge(game).grundy, expected.grundy);
      }
      const auto as_set = [&](search::Solution& solution) {
        const std::vector<Parts> moves = solution.winning_moves(game).value();
        return std::set(moves.begin(), moves.end());
      };
      ASSERT_EQ(as_set(*found.solution), as_set(*truth.solution));
    }
    if (arguments.empty()) return;
  }
}

void expect_proved(const std::string& game, std::string_view method,
                   const std::string& formula = "") {
  SCOPED_TRACE(game);
  const rules::Rules rules = rules_of(game);
  const discover::ListReport report = list_report(rules);
  ASSERT_TRUE(report.proof) << testing::PrintToString(report.log);
  EXPECT_EQ(report.proof->method(), method);
  Budget budget;
  const std::string statement = present::statement_of(*report.proof, budget);
  EXPECT_NE(statement.find(formula), std::string::npos) << statement;
  compare_with_reference(rules, report.proof);
}

TEST(ListProof, SeesASumOfHeapsHoweverItIsSpelled) {
  const std::string takes = each_place + " for k in 1..A[i]\n";
  for (const std::string& game : std::vector<std::string>{
           "position A[]\n" + nim_move,
           "position sorted A[]\nmove (without(A, a) + [v]) for a in A for v in 0..a - 1\n",
           "position A[]\nmove (without(A, a) + [v]) for a in A for v in 0..a - 1\n",
           "position A[]\nmove (A[..i - 1] + [A[i] - k] + A[i + 1..])" + takes,
           "position A[]\nmove ([A[j] - (j == i ? k : 0) for j in 0..len(A) - 1])" + takes,
           "position A[]\nmove ([A[j] for j in 0..len(A) - 1 if j != i] + [A[i] - k])" + takes,
           "position A[] in 1..\nmove (k < A[i] ? replace(A, i, A[i] - k) : remove(A, i))" + takes,
           "position A[]\nmove ([a for a in replace(A, i, A[i] - k) if a > 0])" + takes,
           "position A[]\n" + nim_move + "win by reaching sum(A) == 0\n",
           "position A[]\n" + nim_move + "win by reaching not any(a > 0 for a in A)\n",
           "position A[1..]\n" + nim_move + "win by reaching max(A) == 0\n",
           "param N\nposition A[N]\nmove (replace(A, i - 1, v)) for i in 1..N for v in 0..A[i - 1] "
           "- 1\n",
           "param N\nposition A[]\nmove (replace(A, i, v)) for i in 0..N - 1 for v in 0..A[i] - "
           "1\n",
       }) {
    expect_proved(game, "heaps", "xor(A) == 0");
  }
}

TEST(ListProof, ProvesOneHeapByAnyMethod) {
  expect_proved("param K in 1..\nposition A[]\nmove (replace(A, i, A[i] - k))" + each_place +
                    " for k in 1..K\n",
                "heaps", "xor(heap % (K + 1) for heap in A) == 0");
  expect_proved(
      "position sorted A[] in 1..\nmove (remove(A, i) + [n for n in [j, A[i] - k - j] if n > 0])" +
          each_place + " for k in 1..2 for j in 0..A[i] - k\n",
      "heaps", "period 12");
}

TEST(ListProof, ProvesMisereSumsThatAreLikeNim) {
  const std::string formula = "xor(A) == all(heap <= 1 for heap in A)";
  expect_proved("position A[]\n" + nim_move + "misere\n", "heaps", formula);
  expect_proved("position A[]\n" + nim_move + "lose by reaching sum(A) == 0\n", "heaps", formula);
  expect_proved(
      "position A[]\nmove (replace(A, i, A[i] - k))" + each_place + " for k in [1, 2]\nmisere\n",
      "heaps");
}

TEST(ListProof, FindsGamesOnCounts) {
  expect_proved(even_total, "counts");
  expect_proved(
      "param K in 1..\nposition sorted A[] in 1..\nmove (remove(A, i))" + each_place +
          "\n\"First\" wins if len(A) == K and sum(A) % 2 == 1\n\"Second\" wins if len(A) == K\n",
      "counts");
  expect_proved("position sorted A[] in 1..\nmove (remove(remove(A, j), i) + [A[i] + A[j]])" +
                    each_place + " for j in i + 1..len(A) - 1 if (A[i] + A[j]) % 2 == 0\n",
                "counts");
  expect_proved("position A[] in \"ab\"\nmove (remove(A, i))" + each_place +
                    " if A[i] == (player == 1 ? 'a' : 'b')\n",
                "counts");
}

TEST(ListProof, ProvesFolds) {
  expect_proved(one_from_each, "fold", "sum(item % 2 == 1 for item in A)");
}

TEST(ListProof, ProvesOnlyTrueClaims) {
  const auto proves = [](const std::string& game, const std::string& claim) {
    return list_report(rules_of(game), claim, 0.25).proof != nullptr;
  };
  EXPECT_TRUE(proves(one_from_each, "all(a % 2 == 0 for a in A)"));
  EXPECT_FALSE(proves(one_from_each, "all(a % 2 == 0 and a < 1e13 for a in A)"));
  EXPECT_TRUE(proves("position A[]\n" + nim_move, "xor(a for a in A) == 0"));
  EXPECT_FALSE(proves("position A[]\n" + nim_move, "xor(A) == 0 and len(A) < 1e13"));
}

TEST(ListProof, IsNotFooledByRulesThatChangeFarAway) {
  const std::vector<std::string> games{
      "position A[]\n" + nim_move + "win by reaching sum(A) == 1e13\n",
      "position A[]\n" + nim_move + "win by reaching len(A) == 1e6\n",
      "position A[]\n" + nim_move + "move (A[1..]) if len(A) > 1e6\n",
      "position A[]\nmove (replace(A, i, v))" + each_place + " for v in 0..A[i] - 1 if i != 1e6\n",
      "position A[]\nmove (replace(A, i, v)) for i in 1..len(A) - 1 for v in 0..A[i] - 1\n",
      "position A[0..1e6] in 1..\n" + nim_move + "move (replace(A, i, A[i] - 1) + [1])" +
          each_place + "\n"};
  for (const std::string& game : games) {
    EXPECT_FALSE(list_report(rules_of(game), {}, 0.25).proof) << game;
  }
}

TEST(ListProof, DeclinesWhatItCannotRead) {
  std::string nested = "1";
  for (int depth = 0; depth < 22; ++depth) nested = fmt::format("(max(A) == {})", nested);
  const std::vector<std::string> games{
      "position A[1..]\n" + nim_move + "win by reaching " + nested + "\n",
      "position A[]\nmove ([a for a in replace(A, i, A[i] - k) if a != k])" + each_place +
          " for k in 1..A[i]\n"};
  for (const std::string& game : games) {
    const discover::ListReport report = list_report(rules_of(game), {}, 0.05);
    EXPECT_FALSE(report.proof);
    EXPECT_NE(testing::PrintToString(report.log).find("cannot follow"), std::string::npos) << game;
  }
}

TEST(ListProof, RejectsForgedCertificates) {
  using Json = nlohmann::ordered_json;
  const auto forge = [](const std::string& game, const std::string& member, const Json& value,
                        const std::string& reason) {
    const rules::Rules rules = rules_of(game);
    static std::map<std::string, Json> honest;
    if (!honest.contains(game)) {
      const auto proof = list_report(rules).proof;
      honest[game] =
          Json::parse(proof::write_certificate(proof->reduced(), proof->checked().plain()));
    }
    Json file = honest[game];
    file[Json::json_pointer(member)] = value;
    try {
      Budget budget;
      proof::verify_list_certificate(file.dump(), "forged", rules, budget);
      ADD_FAILURE() << member << " was not rejected";
    } catch (const check::Rejected& rejection) {
      EXPECT_NE(std::string(rejection.what()).find(reason), std::string::npos) << rejection.what();
    }
  };
  forge(one_from_each, "/proof/plain/proof/cases/0/where/0", "n1 == 0", "does not follow");
  forge(one_from_each, "/proof/plain/ranking", Json::array({"n1"}), "ranking");
  forge(one_from_each, "/proof/counts/n1", "item == -1", "is empty");
  forge(one_from_each, "/proof/counts/n1 + 1", "item == -1", "new name");
  forge(one_from_each, "/proof/modulus", "4", "several remainders");
  forge(one_from_each, "/method", "heaps", "no sum of heaps");
  forge(one_from_each, "/length", "A", "cannot be the length");
  forge(one_from_each, "/proof/item", "A", "new name");
  forge(even_total, "/proof/rules", "position n\nlet total = n\nmove (total - 1)", "no 'let'");
  forge(even_total, "/proof/state/0", "0", "the game on counts");
  forge(even_total, "/proof/state/1", "n1 + 1", "the game on counts");
  forge(even_total, "/proof/counts", Json{{"n1", "item % 2 == 0"}}, "in no class");
  forge(even_total, "/proof/counts", Json::array(), "malformed");
}

TEST(ListProof, ServesTheCommands) {
  Solver solver(Game::parse("position A[]\n" + nim_move));
  const Proof proof = solver.prove();
  EXPECT_EQ(proof.status, Proof::Status::proved);
  EXPECT_EQ(solver.verify(proof.certificate()).statement, proof.statement);
  EXPECT_THROW((void)proof.smt2(), Error);
  EXPECT_EQ(Solver(Game::parse(one_from_each)).verify(proof.certificate()).status,
            Proof::Status::rejected);
  const std::string problem = "param N, H[N]\n" + one_from_each + "cases: N, H\nstart (H)\n";
  EXPECT_EQ(Solver(Game::parse(problem)).judge("2 1000000000 6  2 999999999 8"), "Second\nFirst\n");
}

TEST(ListProof, RefutesAClaimThatFailsOnlyFarAway) {
  const auto statement = [](const char* claim) {
    return Solver(Game::parse("position A[]\n" + nim_move)).prove(Claim{.lose = claim}).statement;
  };
  EXPECT_EQ(statement("xor(A) % 65536 == 0"),
            "The claim is false at A=[65536], where it says lose, and not win.");
  EXPECT_NE(statement("xor(A) == 0 and len(A) != 7000").find("(7000 items)"), std::string::npos);
}

std::string random_list_game(unsigned seed) {
  std::mt19937 random(seed);
  const auto any = [&](const std::vector<std::string>& choices) {
    return choices[random() % choices.size()];
  };
  const auto test_of = [&](const std::string& item) {
    return item + any({" % 2 == 0", " % 2 == 1", " > 1", " % 3 != 0", " >= 0", " != 2"});
  };
  const std::string pairs = each_place + " for j in i + 1..len(A) - 1";
  std::string game = "position " + any({"sorted ", "sorted ", ""});
  game += "A[] in " + any({"0..", "1..", "0..2"}) + "\n";
  for (unsigned left = 1 + random() % 2; left-- > 0;) {
    const std::string test = " if " + test_of("A[i]");
    const std::string amount = any({"1", "2"});
    const std::string of_pair = " if " + test_of(any({"(A[i] + A[j])", "A[j]"}));
    const std::string size =
        any({"len(S) > 0", "1 <= len(S) <= 2", "len(S) == len(A) and len(A) > 0"});
    game += "move " +
            any({fmt::format("(remove(A, i)){}{}", each_place, test),
                 fmt::format("(replace(A, i, A[i] - {})){}{}", amount, each_place, test),
                 fmt::format("(replace(A, i, v)){} for v in 0..A[i] - {}", each_place, amount),
                 fmt::format("(remove(remove(A, j), i)){}{}", pairs, of_pair),
                 fmt::format("(remove(replace(A, i, A[i] + A[j]), j)){}{}", pairs, of_pair),
                 "(remove(A, i) + [v, A[i] - 1 - v])" + each_place + " for v in 1..A[i] - 2",
                 fmt::format("([A[i] - {}*(i in S){}]) for S in subsets(0..len(A) - 1) if {}",
                             amount, each_place, size),
                 fmt::format("([a - 1 for a in A if a > {}]) if len(A) > 0", amount)});
    game += "\n";
  }
  const std::string of_all = "win by reaching all(" + test_of("a") + " for a in A)\n";
  return game + any({"", "", "", "misere\n", "lose by reaching len(A) == 1\n", of_all,
                     "win by reaching sum(A) % 2 == 1 and len(A) <= 2\n"});
}

TEST(ListProof, AgreesWithTheReferenceOnRandomGames) {
  const char* const wanted = std::getenv("WHOWINS_LIST_GAMES");
  const unsigned games = wanted != nullptr ? static_cast<unsigned>(std::stoul(wanted)) : 12;
  std::map<std::string, unsigned> by_method;
  for (unsigned seed = 0; seed < games; ++seed) {
    const std::string game = random_list_game(seed);
    SCOPED_TRACE(game);
    const rules::Rules rules = rules_of(game);
    const discover::ListReport report = list_report(rules, {}, 0.5);
    for (const std::string& line : report.log)
      EXPECT_EQ(line.find("the evaluator disagrees"), std::string::npos) << line;
    ++by_method[report.proof ? std::string(report.proof->method()) : "none"];
    if (report.proof) compare_with_reference(rules, report.proof);
  }
  RecordProperty("methods", testing::PrintToString(by_method));
  EXPECT_LT(3 * by_method["none"], 2 * games);
}

}  // namespace
}  // namespace whowins::test
