#include <fmt/format.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <random>
#include <set>

#include "automata/logic.hpp"
#include "discover/automaton_finder.hpp"
#include "discover/automaton_learner.hpp"
#include "discover/value_finder.hpp"
#include "judge/cow_checkers.hpp"
#include "present/automatic_expression.hpp"
#include "present/automaton_reading.hpp"
#include "present/dot.hpp"
#include "present/export.hpp"
#include "proof/members.hpp"
#include "proof/proving.hpp"
#include "proof/solution_json.hpp"
#include "rules/catalogue.hpp"
#include "rules/parser.hpp"
#include "search/engines.hpp"
#include "support/program.hpp"

namespace whowins::proof {
namespace {

using namespace check;
using namespace present;
using automata::Numeration;
using discover::NaturalTable;
using discover::SharedStudy;

const std::string queen =
    "position x, y\nmove (x - k, y) for k in 1..x\nmove (x, y - k) for k in 1..y\n"
    "move (x - k, y - k) for k in 1..min(x, y)\n";
const std::string rook =
    "position x, y\nmove (x - k, y) for k in 1..x\nmove (x, y - k) for k in 1..y\n";

/// `game` is a name in the catalogue, or rules.
SharedStudy subject_of(const std::string& game, rules::Arguments arguments = {}) {
  Budget budget;
  const bool is_name = game.find('\n') == std::string::npos;
  return std::make_shared<discover::Study>(
      is_name ? rules::load_rules(game) : rules::parse_rules(game, "test.game"),
      std::move(arguments), budget);
}

struct Found {
  std::unique_ptr<Proof> proof{};
  std::optional<State> counterexample{};
};

Found find(discover::Task task, int most_effort = 1) {
  Budget budget;
  for (; task.effort <= most_effort; ++task.effort) {
    const bool has_splits = task.subject->rules().has_splits();
    const discover::Finding finding =
        (has_splits ? discover::find_values_in_bits : discover::find_automaton)(task, budget);
    if (finding.solution) return {discover::certify(*finding.solution, task.subject, budget)};
    if (finding.counterexample) return {.counterexample = finding.counterexample};
  }
  return {};
}

std::string statement(const std::unique_ptr<Proof>& proof) {
  Budget budget;
  return statement_of(proof->checked(), budget);
}

std::unique_ptr<Proof> prove(const SharedStudy& subject, Value value = Value::outcome) {
  auto proof = find({subject, value}).proof;
  if (!proof) throw std::runtime_error("no proof was found");
  return proof;
}

Found claim_lost(const std::string& game, const std::string& condition) {
  const SharedStudy subject = subject_of(game);
  return find({subject, Value::outcome, discover::Claim{subject->parse(condition, "claim")}});
}

std::set<Parts> moves_to(Proof& proof, const State& from, const Goal& goal) {
  Budget budget;
  std::set<Parts> moves;
  const auto keep = [&](const Parts& parts) {
    moves.insert(parts);
    return Next::proceed;
  };
  EXPECT_TRUE(proof.for_each_move_to(from, goal, keep, budget));
  return moves;
}

/// Outcomes, Grundy values and winning moves in a box from the least corner.
void expect_as_reference(Proof& proof, int side) {
  Budget budget;
  const rules::Rules& rules = proof.subject().rules();
  const bool has_grundy = proof.value() == Value::grundy;
  search::Window window{std::get<AutomaticSolution>(proof.checked().certificate().solution).origin,
                        {}};
  for (const Integer& least : window.lowest) window.highest.push_back(least + side - 1);
  const auto solved = search::solve_by_reference(
      rules, {.window = window, .needs = {.all_moves = true, .grundy = has_grundy}}, budget);
  rules::Evaluator evaluator(rules, budget);
  window.for_each([&](const Position& position) {
    if (!evaluator.in_range(position)) return Next::proceed;
    const Verdict expected = solved.solution->verdict(position);
    const Verdict verdict = proof.verdict(position, budget);
    EXPECT_EQ(verdict.outcome, expected.outcome);
    EXPECT_TRUE(!has_grundy || verdict.grundy == expected.grundy);
    if (!evaluator.ending(position)) {
      const auto moves = solved.solution->winning_moves({position}).value();
      EXPECT_EQ(moves_to(proof, position, {}), std::set(moves.begin(), moves.end()));
    }
    return testing::Test::HasFailure() ? Next::stop : Next::proceed;
  });
}

/// One or two heaps with everyday moves, ranges and endings.
std::string random_game(std::mt19937& random) {
  const auto pick = [&](std::vector<std::string> options) {
    return fmt::format(fmt::runtime(options[random() % options.size()]), 2 + random() % 3);
  };
  const auto amounts = [&](const std::string& heap) {
    return pick({"1.." + heap, "1.." + heap, "1..{}", "1.." + heap + " step 2", "{}.." + heap,
                 "[1, {}, 5]", "1..2 if player == 1 or k == 1"});
  };
  std::string game = pick({"position x, y", "position x, y", "position x in 0..{}, y",
                           "position x in -{}.., y in 1..", "position x in 0.., y in x.."});
  game += "\nmove (x - k, y) for k in " + amounts("x + 4");
  game += "\nmove (x, y - k) for k in " + amounts("y + 4");
  game += pick({"\n", "\nmove (x - k, y - k) for k in 1..y + 4\n", "\nmove (x - 1, y - {})\n",
                "\nmove (x + k, y - k) for k in 1..{}\n",
                "\nmove (x - k, y - l) for k in 1..y + 4 for l in max(1, k - 1)..k + 1\n"});
  return game + pick({"", "", "misere\n", "draw by reaching x + y == {}\n",
                      "lose by reaching y == {}\n", "win by reaching x == y\n"});
}

TEST(AutomatonProof, StatesTheClassicalSolutions) {
  struct Case {
    std::string game;
    rules::Arguments arguments;
    std::string words;
  };
  const std::string fraenkel(rules::catalogue_entry("fraenkel-wythoff").text);
  for (const auto& [game, arguments, words] : std::vector<Case>{
           {"cow-checkers", {}, "(⌊nφ⌋, ⌊nφ²⌋) for some n"},
           {"misere-wythoff", {}, "loses where (x, y) is (0, 1), (1, 0) or (2, 2)."},
           {"fraenkel-wythoff", {{"A", {2}}}, "α = √2 and β = α + 2."},
           {"fraenkel-wythoff", {{"A", {3}}}, "α = (√13 - 1)/2 and β = α + 3."},
           {"fraenkel-wythoff", {{"A", {4}}}, "α = √5 - 1 and β = α + 4."},
           {fraenkel + "misere\n", {{"A", {3}}}, "(⌊nα + γ⌋, ⌊nβ + γ⌋ + 1)"},
           {"nim-3", {}, "the xor of the heaps (a, b, c) is 0."},
           {"misere-nim-3", {}, "it must be 1 when none of them exceeds 1."},
           {"staircase-nim", {}, "exactly when a == c."},
           {"fibonacci-nim", {}, "m is less than the smallest Zeckendorf part of n"},
           {"position n, m\nmove (n - k, k) for k in 1..m\n",
            {},
            "largest power of 2 that divides n"},
           {"position a in 1.., b in 0.., c\nmove (a - k, b, c) for k in 1..4\n"
            "move (a, b - k, c) for k in 2..b\nmove (a, b, c - k) for k in 1..c step 2\n",
            {},
            "the xor of (a - 1) % 5, b / 2 and c % 2 is 0."},
           {"position x in 2.., y\nmove (x - k, y) for k in [1, 3, 4]\nmove (x, y - k) for k in "
            "1..y\n",
            {},
            "x % 7 in [3, 5] ? 1 : x % 7 in [1, 6] ? 2 : x % 7 == 0 ? 3 : 0) == y."},
           {queen + "win by reaching x + y <= 3\n", {}, "Write (x, y) in the Fibonacci numeration"},
           // Half of its table has moves that leave it.
           {rook + "move (x + k, y - k) for k in 1..y\n"
                   "move (x - k, y - l) for k in 1..x for l in max(k - 2, 1)..k + 2\n",
            {},
            "place values 1, 4, 13"},
       }) {
    SCOPED_TRACE(game);
    const auto proof = prove(subject_of(game, arguments));
    EXPECT_NE(statement(proof).find(words), std::string::npos) << statement(proof);
    expect_as_reference(*proof, proof->subject().names().size() == 2 ? 24 : 8);
  }
}

// The pairs as the statement words them, in floating point, which is exact enough this low.
TEST(AutomatonProof, ShiftedBeattyPairsAreWhatTheWordsSay) {
  Budget budget;
  const SharedStudy subject = subject_of(queen);
  const NaturalGame& natural = subject->natural(budget);
  for (int q = 2; q <= 4; ++q) {
    const AutomaticGame game(natural, Numeration::ostrowski(q), budget);
    const double alpha = (2 - q + std::sqrt(q * q + 4)) / 2;
    for (int shift = 1; shift < q; ++shift) {
      const Reading reading{
          Reading::Kind::beatty_pair,
          {subject->parse("x", ""), subject->parse("y", ""), rules::number(shift)}};
      const auto lost = *meaning(reading, Value::outcome, game, budget).lost;
      std::set<automata::Tuple> pairs;
      const double gamma = 1 - shift / (alpha + q);
      for (int n = 0; n < 100; ++n) {
        const auto low = static_cast<int>(n * alpha + gamma);
        const auto high = static_cast<int>(n * (alpha + q) + gamma) + shift;
        pairs.insert({{low, high}, {high, low}});
      }
      search::Window{{0, 0}, {80, 80}}.for_each([&](const Position& point) {
        EXPECT_EQ(contains(lost, spell(point, game.numeration())), pairs.contains(point));
        return Next::proceed;
      });
    }
  }
}

TEST(AutomatonProof, GivesGrundyValues) {
  EXPECT_EQ(statement(prove(subject_of("nim-3"), Value::grundy)),
            "The Grundy value is a xor b xor c.");
  const std::string king = "position x, y\nmove (x - 1, y)\nmove (x, y - 1)\nmove (x - 1, y - 1)\n";
  for (const std::string& game : {rook, king}) {
    expect_as_reference(*prove(subject_of(game), Value::grundy), 20);
  }
  const auto proof = prove(subject_of(rook), Value::grundy);
  EXPECT_EQ(moves_to(*proof, {12, 5}, {.grundy = 8}), (std::set<Parts>{{{12, 4}}}));
  EXPECT_FALSE(find({subject_of("misere-nim-3"), Value::grundy}).proof);
}

TEST(AutomatonProof, NamesPatternsInTheBits) {
  EXPECT_EQ(statement(prove(subject_of("position n\nmove (n - k) for k in 1..n / 2"))),
            "The player to move loses exactly when popcount(n + 1) == 1.");
}

TEST(AutomatonProof, FollowsSplitsByGrundyValues) {
  expect_as_reference(*prove(subject_of("laskers-nim")), 40);
  EXPECT_TRUE(claim_lost("laskers-nim", "n == 0").proof);
  EXPECT_EQ(claim_lost("laskers-nim", "n % 1e3 == 0").counterexample, State{1000});
  const std::string far_change =
      "position n\nmove (k) for k in 0..n - 1\nsplit (a) + (n - a) for a in 1..n - 1 if n < 1e6";
  EXPECT_FALSE(find({subject_of(far_change)}, 0).proof);
}

TEST(AutomatonProof, KeepsParametersSymbolic) {
  const auto proof = prove(
      subject_of("param N\nposition a in 0..N, b in 0.., c\nmove (a + k, b, c) for k in 1..N\n"
                 "move (a, b - k, c) for k in 1..b\nmove (a, b, c - k) for k in 1..c\n"));
  EXPECT_EQ(statement(proof),
            "The player to move loses exactly when the xor of N - a, b and c is 0.");
  EXPECT_EQ(moves_to(*proof, {1000, 1, 6, 3}, {}), (std::set<Parts>{{{995, 6, 3}}}));
}

TEST(AutomatonProof, AnswersCowCheckersAtAHundredDigits) {
  Budget budget;
  const auto proof = prove(subject_of("cow-checkers"));
  gmp_randclass random(gmp_randinit_default);
  for (int round = 0; round < 100; ++round) {
    const mpz_class n = random.get_z_bits(4 + 330 * round / 99);
    const Integer low(mpz_class((n + sqrt(mpz_class(5 * n * n))) / 2));
    for (const State& state : {State{low + round % 3, low + Integer(n) + round % 2},
                               State{Integer(mpz_class(random.get_z_bits(333))), low}}) {
      const Outcome outcome = judge::cow_checkers_outcome(state[0], state[1]);
      ASSERT_EQ(proof->verdict(state, budget).outcome, outcome);
      const std::set<Parts> moves = moves_to(*proof, state, {});
      EXPECT_EQ(moves.empty(), outcome == Outcome::lose);
      for (const Parts& move : moves) {
        const Integer left = state[0] - move[0][0];
        const Integer down = state[1] - move[0][1];
        EXPECT_TRUE(left >= 0 && down >= 0 && (left == 0 || down == 0 || left == down));
        EXPECT_EQ(judge::cow_checkers_outcome(move[0][0], move[0][1]), Outcome::lose);
      }
    }
  }
}

TEST(AutomatonProof, CountsBeattyPairsByANameThatTheGameDoesNotUse) {
  const auto proof = prove(
      subject_of("position n, i\nmove (n - k, i) for k in 1..n\nmove (n, i - k) for k in 1..i\n"
                 "move (n - k, i - k) for k in 1..n\n"));
  EXPECT_NE(statement(proof).find("(⌊jφ⌋, ⌊jφ²⌋) for some j = 0"), std::string::npos);
}

TEST(AutomatonProof, ANegativeNumberIsLessThanAnySmallestPart) {
  Budget budget;
  const SharedStudy subject =
      subject_of("position n in 0.., m in -1..\nmove (n - k, k) for k in 1..m\n");
  EXPECT_TRUE(statement(prove(subject)).ends_with("the largest power of 2 that divides n."));
  const NaturalGame& natural = subject->natural(budget);
  const AutomaticGame game(natural, Numeration::base(2), budget);
  const auto lost = [&](const char* number, const char* limit) {
    const Reading reading{Reading::Kind::smallest_part,
                          {subject->parse(number, ""), subject->parse(limit, "")}};
    return *meaning(reading, Value::outcome, game, budget).lost;
  };
  EXPECT_TRUE(contains(lost("n", "m"), spell(natural.to_natural({4, -1}), game.numeration())));
  EXPECT_THROW(lost("m", "n"), Rejected);
}

TEST(AutomatonProof, RandomGamesAgreeWithTheReference) {
  std::mt19937 random(5);
  int proved = 0;
  for (int round = 0; round < 16; ++round) {
    const std::string game = random_game(random);
    SCOPED_TRACE(game);
    if (const auto proof = find({subject_of(game)}).proof) {
      ++proved;
      expect_as_reference(*proof, 20);
    }
  }
  EXPECT_GE(proved, 10);
}

TEST(NaturalTable, AgreesWithTheReferenceWhereItKnows) {
  std::mt19937 random(6);
  Budget budget;
  int known = 0;
  for (int round = 0; round < 30; ++round) {
    const std::string game = random_game(random);
    SCOPED_TRACE(game);
    const SharedStudy subject = subject_of(game);
    const bool grundy = !subject->rules().why_no_grundy();
    const NaturalGame& natural = subject->natural(budget);
    std::vector<std::int64_t> point(natural.width(), 1);
    const auto box = discover::even_box(natural, 200, 100, point);
    const NaturalTable table = discover::solve_table(
        natural, grundy ? Value::grundy : Value::outcome, box, 1'000'000, budget);
    const search::Window window{natural.least(), natural.to_state({box.begin(), box.end()})};
    const auto solved = search::solve_by_reference(
        subject->rules(), {.window = window, .needs = {.grundy = grundy}}, budget);
    rules::Evaluator evaluator(subject->rules(), budget);
    for (std::size_t index = 0; index < table.cells.size(); ++index) {
      const NaturalTable::Cell cell = table.cells[index];
      table.locate(static_cast<std::int64_t>(index), point);
      const State state = natural.to_state({point.begin(), point.end()});
      ASSERT_EQ(cell != NaturalTable::out_of_range, evaluator.in_range(state));
      if (cell < 0) continue;
      ++known;
      const Verdict verdict = solved.solution->verdict(state);
      constexpr std::array outcomes{Outcome::lose, Outcome::win, Outcome::draw};
      ASSERT_TRUE(grundy ? verdict.grundy.value == cell : verdict.outcome == outcomes.at(cell));
    }
  }
  EXPECT_GT(known, 4000);
}

TEST(AutomatonLearner, FindsWythoffsGameOnlyInItsOwnNumeration) {
  Budget budget;
  const SharedStudy subject = subject_of(queen);
  const NaturalGame& natural = subject->natural(budget);
  const auto table = discover::solve_table(natural, Value::outcome, {200, 200}, 1 << 26, budget);
  const auto learnt = discover::learn_automata(table, Numeration::fibonacci(), budget).value();
  const AutomaticGame game(natural, Numeration::fibonacci(), budget);
  EXPECT_TRUE(game.flaws(learnt, budget).is_empty());
  const auto wrong = discover::learn_automata(table, Numeration::base(3), budget);
  EXPECT_TRUE(!wrong || wrong->lost->states() > 3 * learnt.lost->states());
}

TEST(AutomaticExpression, AgreesWithTheEvaluator) {
  Budget budget;
  const SharedStudy subject = subject_of("position x in -9.., y in -4..\nmove (x - 1, y)\n");
  const NaturalGame& natural = subject->natural(budget);
  const AutomaticGame game(natural, Numeration::base(2), budget);
  for (const std::string text :
       {"x xor y", "(x - y) & (y + 3)", "x | -y", "x / 3 - y % 4", "x / -3 + y % -5", "x >> 2",
        "y << 3", "abs(x) + min(x, y, 2) * (x > y)", "x < 0 or y != 1 ? max(x, y) : not x",
        "popcount(abs(x)) % 3 + (popcount(y + 4) & 1)", "x in [1, y, -7]", "x & 1000",
        "x not in y..9 step 3", "0 <= x <= y and x >= 2", "x xor (y % 3) xor (x / 2)"}) {
    const rules::Expr expr = subject->parse("100 + (" + text + ")", "test");
    const auto graph = graph_of(expr, natural.grundy_variable(), game, budget);
    search::Window{natural.least(), {12, 12}}.for_each([&](const State& state) {
      std::vector<Integer> values;
      const auto keep = [&](const automata::Tuple& value) {
        values.push_back(value[0]);
        return Next::proceed;
      };
      for_each_member(graph, spell(natural.to_natural(state), game.numeration()), keep, budget);
      EXPECT_TRUE(values == std::vector{subject->value(expr, state, budget)}) << text;
      return HasFailure() ? Next::stop : Next::proceed;
    });
  }
  for (const char* text :
       {"x * y + 1", "x / y", "x / 0", "popcount(x) % 2", "isqrt(y + 4)", "1 << y"}) {
    EXPECT_THROW(states_where(subject->parse(text, "test"), game, budget), check::NotLinear)
        << text;
  }
}

TEST(AutomatonClaims, AreProvedOrRefutedAtTheSmallestPosition) {
  EXPECT_TRUE(claim_lost("nim-3", "a xor b xor c == 0").proof);
  EXPECT_TRUE(claim_lost("nim-3", "(a | b) - (a & b) == c").proof);
  EXPECT_EQ(claim_lost("nim-3", "a | b == c").counterexample, (State{1, 1, 0}));
  EXPECT_EQ(claim_lost("nim-3", "a xor b xor c == 0 and a <= 1e9").counterexample,
            (State{1'000'000'001, 1'000'000'001, 0}));
  // Moves keep the sum here, so the smallest flaw need not be a mistake of the claim.
  EXPECT_EQ(claim_lost("staircase-nim", "a xor c == 0 and a < 2**31").counterexample,
            (State{std::int64_t{1} << 31, 0, std::int64_t{1} << 31}));

  const SharedStudy nim = subject_of(rook);
  const auto claim_grundy = [&](const char* text) {
    return find({nim, Value::grundy, discover::Claim{.grundy = nim->parse(text, "claim")}});
  };
  EXPECT_TRUE(claim_grundy("x xor y").proof);
  EXPECT_EQ(claim_grundy("x + y").counterexample, (State{1, 1}));
  EXPECT_EQ(claim_grundy("x - y").counterexample, (State{0, 1}));
  EXPECT_EQ(claim_grundy("(x xor y) % 1024").counterexample, (State{1024, 0}));
}

TEST(AutomatonSoundness, GivesUpWhereNoAutomatonIsRight) {
  for (const std::string& game :
       {std::string("maharaja"), std::string("three-pile-wythoff"),
        queen + "move (x - 1, y - 2) if x > 1e9\n", rook + "move (x - 1, y - 1) if x > 1e9\n"}) {
    EXPECT_FALSE(find({subject_of(game)}).proof) << game;
  }
}

TEST(AutomatonSoundness, LocalConditionsAreNotEnough) {
  // "The even ones lose" agrees with itself, but 1 and 2 only lead to each other.
  const std::string loop = "position n in 0..2\nmove (3 - n) if n > 0\n";
  EXPECT_THROW(claim_lost(loop, "n & 1 == 0"), plan::Declined);
  const std::string countdown = "position n\nmove (n - 1)\ndraw by reaching n == 0\n";
  EXPECT_EQ(claim_lost(countdown, "n & 1 == 1").counterexample, State{0});
}

bool passes(const SharedStudy& subject, Value value, const Json& body) {
  Budget budget;
  try {
    rejecting_bad_input([&] {
      const Solution solution = read_solution("automaton", value, body, false, *subject, budget);
      statement(discover::certify(solution, subject, budget));
    });
    return true;
  } catch (const Rejected&) {
    return false;
  }
}

TEST(AutomatonSoundness, EveryChangeToAnAutomatonIsRejected) {
  for (const auto& [game, value, key] :
       {std::tuple{"misere-wythoff", Value::outcome, "lose"}, {"nim-3", Value::grundy, "grundy"}}) {
    const SharedStudy subject = subject_of(game);
    Json good = to_json(prove(subject, value)->checked().certificate().solution, *subject);
    good.erase("reading");
    ASSERT_TRUE(passes(subject, value, good));
    const std::size_t states = good[key].size();
    for (std::size_t state = 0; state < states; ++state) {
      const Json& edges = good[key][state]["to"];
      if (edges.empty()) continue;
      Json flipped = good;
      flipped[key][state]["accepts"] = !good[key][state]["accepts"].get<bool>();
      EXPECT_FALSE(passes(subject, value, flipped)) << game << " state " << state;
      for (const auto& edge : edges.items()) {
        Json cut = good;
        cut[key][state]["to"].erase(edge.key());
        EXPECT_FALSE(passes(subject, value, cut)) << game << " state " << state;
      }
    }
  }
}

TEST(AutomatonSoundness, WrongWordsNumerationsAndRulesAreRejected) {
  const SharedStudy subject = subject_of(queen);
  const Json good = to_json(prove(subject)->checked().certificate().solution, *subject);
  for (const auto& [path, value] : std::vector<std::pair<std::string, Json>>{
           {"/reading/kind", "smallest-part"},
           {"/reading/kind", "poem"},
           {"/reading/terms/0", "x + 1"},
           {"/reading/terms/2", "1"},
           {"/reading/terms", Json::array()},
           {"/recurrence", {2, 0}},
           {"/recurrence", {1, 2}},
           {"/recurrence/0", 1.5},
           {"/lose", Json::array()},
           {"/lose/0/to/99", "11"},
           {"/lose/0/to/0", "00 02"},
           {"/lose/0/to/0", "00 000"},
           {"/lose/0/to/0", "00 01"},
           {"/draw/0/accepts", true},
       }) {
    Json changed = good;
    changed[Json::json_pointer(path)] = value;
    EXPECT_FALSE(passes(subject, Value::outcome, changed)) << path << " = " << value;
  }
  EXPECT_TRUE(passes(subject_of("cow-checkers"), Value::outcome, good));
  for (const char* more : {"misere\n", "move (x - 1, y - 2) if x > 1e9\n",
                           "draw by reaching x == 1e30 and y == 3\n"}) {
    EXPECT_FALSE(passes(subject_of(queen + more), Value::outcome, good)) << more;
  }
}

TEST(AutomatonDrawing, IsOneGraphAlsoWithDraws) {
  const auto proof = prove(subject_of(rook + "draw by reaching x == 1 and y == 0\n"));
  const std::string dot = to_dot(proof->checked()).value();
  EXPECT_EQ(dot.rfind("digraph"), 0);
  EXPECT_NE(dot.find("lost_0 -> lost_0 [label=\"00\"]"), std::string::npos) << dot;
  EXPECT_NE(dot.find("lost_start -> lost_0"), std::string::npos) << dot;
  EXPECT_NE(dot.find("drawn_start -> drawn_0"), std::string::npos) << dot;
}

std::string compiled(const Proof& proof, const std::string& names, bool is_sum,
                     const test::Scratch& scratch) {
  Budget budget;
  const std::string source =
      export_program(proof.checked(), read_layout(proof.subject(), names, is_sum), budget);
  return test::compile_cpp17(scratch.write("exported.cpp", source), scratch);
}

TEST(AutomatonExport, CowCheckersIsExactToTheLargestWord) {
  const test::Scratch scratch;
  const std::string program =
      compiled(*prove(subject_of("cow-checkers")), "M N T: x y", false, scratch);
  std::string input = "0 0 0\n";
  std::string expected;
  for (mpz_class n = 0; n < mpz_class("3523000000000000000"); n += n / 50 + 1) {
    const Integer x(mpz_class((n + sqrt(mpz_class(5 * n * n))) / 2));
    for (const Integer& y : {x + Integer(n), x + Integer(n) + 1, Integer(INT64_MAX)}) {
      input += x.to_string() + " " + y.to_string() + "\n";
      expected += std::string(judge::cow_checkers_winner(judge::cow_checkers_outcome(x, y))) + "\n";
    }
  }
  EXPECT_TRUE(test::run_program({program}, input).out == expected);
  EXPECT_NE(test::run_program({program}, "0 0 0\n9223372036854775808 1\n").exit, 0);

  SKIP_WITHOUT_SHARED("judge/cow-checkers");
  for (const std::string& path : test::files_in(test::shared_path("judge/cow-checkers"), ".in")) {
    EXPECT_EQ(test::lines_of(test::run_program({program}, test::file_text(path)).out),
              test::lines_of(test::file_text(path.substr(0, path.size() - 2) + "out")));
  }
}

TEST(AutomatonExport, GrundyValuesServeSumsAndNeverWrap) {
  const test::Scratch scratch;
  const auto proof =
      prove(subject_of("position n in -5..\nmove (n - k) for k in 1..n + 5\n"), Value::grundy);
  const std::string program = compiled(*proof, "n", true, scratch);
  EXPECT_EQ(test::run_program({program},
                              "3 -4 -3 -2\n2 7 8\n2 9223372036854775802 "
                              "9223372036854775802\n")
                .out,
            "Second\nFirst\nSecond\n");
  EXPECT_NE(test::run_program({program}, "1 9223372036854775803\n").exit, 0);
}

}  // namespace
}  // namespace whowins::proof
