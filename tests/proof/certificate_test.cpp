// Certificates as files: old ones, false ones, damaged ones and huge ones.

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <array>
#include <cctype>
#include <nlohmann/json.hpp>

#include "proof/audit.hpp"
#include "proof/proving.hpp"
#include "support/program.hpp"

namespace whowins::test {
namespace {

using Json = nlohmann::ordered_json;

std::string fixture(const std::string& name) {
  return project_path("tests/proof/certificates/" + name);
}

struct Stored {
  const char* file;
  const char* game;
};
/// Release f4f1dec wrote these. They must open in every later one, so never write them again.
constexpr std::array<Stored, 13> stored_certificates{{{"linear", "take-away"},
                                                      {"modulus-grundy", "take-away"},
                                                      {"grundy", "nim"},
                                                      {"layers", "stones"},
                                                      {"rank", nullptr},
                                                      {"period", "kayles"},
                                                      {"period-outcomes", "subtraction"},
                                                      {"phases", nullptr},
                                                      {"automaton", "cow-checkers"},
                                                      {"ostrowski", "fraenkel-wythoff"},
                                                      {"smallest-part", "fibonacci-nim"},
                                                      {"misere-nim-sum", "misere-nim-3"},
                                                      {"splits", "laskers-nim"}}};

std::string game_of(const Stored& stored) {
  return stored.game != nullptr ? stored.game : fixture(stored.file + std::string(".game"));
}
std::string text_of(const Stored& stored) {
  return file_text(fixture(stored.file + std::string(".json")));
}

std::string certificate_for(const std::string& game, const Question& question = {}) {
  Budget budget;
  const auto study = std::make_shared<discover::Study>(rules_of(game), question.arguments, budget);
  const auto proof = question.lose.empty() ? discover::require_proof(study, question.value, budget)
                                           : prove(game, question).proof;
  return proof::write_certificate(proof->subject(), proof->checked().certificate());
}

TEST(Certificate, OfVersionOneStillOpensButOnlyForItsRules) {
  for (const Stored& stored : stored_certificates) {
    EXPECT_EQ(verdict_on(text_of(stored), game_of(stored)), "verified") << stored.file;
    EXPECT_EQ(verdict_on(text_of(stored), "misere-wythoff"), "rejected") << stored.file;
  }
  const std::string rules = "param K in 1..\r\nposition n\r\nmove (n - k) for k in 1..K # Same.\n";
  const std::string text = text_of(stored_certificates[0]);
  EXPECT_EQ(verdict_on("\xEF\xBB\xBF" + text, rules), "verified");
  EXPECT_EQ(verdict_on(text, rules + "misere"), "rejected");
}

// Release f4f1dec proved and verified both, since isl's simplifier added points to a set.
TEST(FalseProofs, AreRejectedByTheCheckerAndByTheAuditAlone) {
  for (const std::string name : {"false-halves", "false-far"}) {
    const Finished run = run_whowins({"verify", fixture(name + ".game"), fixture(name + ".json")});
    EXPECT_EQ(run.exit, 1) << run.out << run.err;
    EXPECT_EQ(run.out.find("audit"), std::string::npos) << run.out;
    Budget budget;
    const auto file = proof::read_certificate(file_text(fixture(name + ".json")), name,
                                              rules_of(fixture(name + ".game")), budget);
    EXPECT_THROW(proof::audit(*file.subject, file.certificate, nullptr, budget), check::Rejected);
  }
}

TEST(FalseProofs, TheirGamesAreNowAnsweredRightly) {
  const auto winners = [](const char* game, const char* heaps) {
    return run_whowins({"solve", fixture(game), "--batch", "-", "--format", "winner", "--engine",
                        "formula"},
                       heaps)
        .out;
  };
  EXPECT_EQ(winners("false-halves.game", "2\n6\n14\n2**40-2\n2**40-4\n"),
            "Second\nSecond\nSecond\nSecond\nFirst\n");
  EXPECT_EQ(winners("false-far.game", "700999\n701000\n701001\n1e6\n1e18\n1e18+1\n"),
            "Second\nFirst\nSecond\nFirst\nFirst\nSecond\n");
}

TEST(Certificate, OfVersionTwoIsRejectedWithAWitnessMissingOrWrong) {
  const std::vector<std::tuple<const char*, const char*, Json>> changes{
      {"take-away", "/ranking", nullptr},
      {"take-away", "/ranking", Json::array()},
      {"take-away", "/ranking/0", "-n"},
      {"take-away", "/ranking/0", "n - 2"},
      {"take-away", "/ranking/0", "n*n"},
      {"take-away", "/ranking/0", "K"},
      {"take-away", "/proof/modulus", nullptr},
      {"take-away", "/proof/modulus", "K + 2"},
      {"take-away", "/proof/modulus", "n + 1"},
      {"take-away", "/proof/from/n", "greatest"},
      {"take-away", "/proof/from/K", "least"},
      {"take-away", "/ranking/1", std::string(20'000, '0')},
      {"kayles", "/ranking", nullptr},
      {"kayles", "/proof/checked_rows", 90},
      {"kayles", "/proof/checked_rows", 0},
      {"kayles", "/proof/corner/0", "1"},
      {"kayles", "/proof/corner", Json::array()},
      {"kayles", "/proof/sizes/0", 2},
      {"cow-checkers", "/ranking/0", "x"},
      {"cow-checkers", "/proof/origin/0", "1"},
      {"cow-checkers", "/proof/origin/0", "-1"},
      {"cow-checkers", "/proof/origin/2", "0"},
  };
  std::map<std::string, Json> good;
  for (const auto& [game, path, value] : changes) {
    if (!good.contains(game)) {
      good[game] = Json::parse(certificate_for(game));
      EXPECT_EQ(verdict_on(good[game].dump(), game), "verified");
    }
    Json changed = good[game];
    const Json::json_pointer place(path);
    changed[place] = value;
    if (value.is_null()) changed[place.parent_pointer()].erase(place.back());
    EXPECT_EQ(verdict_on(changed.dump(), game), "rejected") << game << path << " = " << value;
  }
}

TEST(Certificate, OfVersionOneWithNoWitnessToBeFoundIsUndecidedUnlessItIsFalse) {
  const auto verdict = [](const std::string& game, const char* lost) {
    const Json file{
        {"format", "whowins certificate"},
        {"version", 1},
        {"rules", game},
        {"parameters", Json::object()},
        {"value", "outcome"},
        {"method", "linear"},
        {"proof", {{"cases", {{{"outcome", "lose"}, {"where", {lost}}}}}, {"otherwise", "win"}}}};
    return verdict_on(file.dump(), game);
  };
  const std::string may_pass = "position n\nmove (n - k) for k in 1..2\nmove (n) if n % 3 == 1\n";
  EXPECT_EQ(verdict(may_pass, "n % 3 == 0"), "undecided");
  EXPECT_EQ(verdict(may_pass, "n % 3 == 0 and n != 3e12"), "rejected");
  EXPECT_EQ(verdict(may_pass, "n % 3 == 0 and n*n != 9e12"), "rejected");
  EXPECT_EQ(verdict("position n in 0..1\nmove (1 - n)\n", "n == 0"), "rejected");
}

TEST(Certificate, IsRejectedWithAnyDigitOfItsSolutionChangedOrCutShort) {
  const std::string game = "param K in 1..\nposition n\nmove (n - k) for k in 2..K";
  for (const auto& [method, question] :
       {std::pair("linear", Question{.arguments = {{"K", {4}}}, .lose = "n % 6 < 2"}),
        std::pair("period", Question{{{"K", {4}}}, check::Value::grundy})}) {
    const std::string text = certificate_for(game, question);
    EXPECT_EQ(Json::parse(text)["method"], method);
    EXPECT_EQ(verdict_on(text, game), "verified");
    for (std::size_t i = 0; i + 1 < text.size(); ++i) {
      EXPECT_TRUE(i % 7 != 0 || verdict_on(text.substr(0, i), game) == "no certificate");
      const bool is_a_bound = text.find("checked_rows", text.rfind('\n', i)) < i;
      if (std::isdigit(static_cast<unsigned char>(text[i])) == 0 || is_a_bound) continue;
      std::string changed = text;
      changed[i] = text[i] == '9' ? '8' : static_cast<char>(text[i] + 1);
      EXPECT_NE(verdict_on(changed, game), "verified") << changed;
    }
  }
  for (const std::string& junk :
       {std::string(1'000'000, '['), std::string("[]"), std::string("{}")}) {
    EXPECT_EQ(verdict_on(junk, game), "no certificate");
  }
}

TEST(Certificate, IsReadWithinTheLimits) {
  const std::string game = "position n\nmove (n - 1)\n";
  Json file = Json::parse(certificate_for(game, {.lose = "n % 2 == 0"}));
  Json& alternatives = file["proof"]["cases"][0]["where"];
  const Limits small{.seconds{}, .memory_bytes = 8 << 20, .progress{}};
  for (int i = 0; i < 20'000; ++i) alternatives.push_back("n % 2 == 0");
  EXPECT_EQ(verdict_on(file.dump(), game, small), "verified");
  for (int i = 0; i < 20'000; ++i) alternatives.push_back(fmt::format("n == {}", 2 * i));
  EXPECT_EQ(verdict_on(file.dump(), game, small), "undecided");
}

}  // namespace
}  // namespace whowins::test
