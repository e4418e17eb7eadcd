// Walnut is no Debian package, so these tests read the files as it would, without running it.

#include "present/walnut.hpp"

#include <gtest/gtest.h>

#include <filesystem>
#include <set>
#include <span>
#include <sstream>

#include "proof/proving.hpp"
#include "support/program.hpp"

namespace whowins::test {
namespace {

std::map<std::string, std::string> walnut_files(const std::string& game,
                                                const Question& question = {}) {
  const discover::Report report = prove(game, question);
  if (!report.proof) throw std::runtime_error("no proof of " + game);
  Budget budget = patient_budget();
  return present::to_walnut(report.proof->subject(), report.proof->checked().certificate(), budget);
}

/// Runs an automaton in Walnut's format.
bool table_accepts(const std::string& table, automata::Numeration numeration,
                   const std::vector<int>& numbers) {
  std::vector<bool> accepting;
  std::map<std::pair<std::size_t, std::string>, std::size_t> next;
  const std::vector<std::string> lines = lines_of(table);
  for (const std::string& line : std::span(lines).subspan(1)) {
    if (const std::size_t arrow = line.find("->"); arrow != std::string::npos) {
      next[{accepting.size() - 1, line.substr(0, arrow)}] = std::stoul(line.substr(arrow + 2));
    } else if (!line.empty()) {
      EXPECT_EQ(std::stoul(line), accepting.size()) << "Walnut wants every state, in order";
      accepting.push_back(line.ends_with(" 1"));
    }
  }
  std::size_t state = 0;
  for (std::size_t place = 10; place > 0; --place) {
    std::string letter;
    for (const int number : numbers) {
      const automata::Digits digits = numeration.write(number);
      letter += std::to_string(place <= digits.size() ? digits[digits.size() - place] : 0) + " ";
    }
    if (!next.contains({state, letter})) return false;
    state = next.at({state, letter});
  }
  return accepting.at(state);
}

/// The names that the commands evaluate, after checking that each calls only what is there by then.
std::string evaluated(const std::map<std::string, std::string>& files) {
  std::set<std::string> known;
  std::string names;
  for (const std::string& line : lines_of(files.at(present::walnut_commands))) {
    EXPECT_EQ(line.find_first_of(";:"), line.size() - 1) << line;
    EXPECT_EQ(std::ranges::count(line, '('), std::ranges::count(line, ')')) << line;
    for (std::size_t at = line.find('$'); at != std::string::npos; at = line.find('$', at + 1)) {
      const std::string name = line.substr(at + 1, line.find('(', at) - at - 1);
      EXPECT_TRUE(known.contains(name) || files.contains("Automata Library/" + name + ".txt"))
          << name;
    }
    std::string command;
    std::string name;
    std::istringstream(line) >> command >> name;
    EXPECT_TRUE(known.insert(name).second) << name;
    if (command == "eval") names += name + "\n";
  }
  return names;
}

TEST(Walnut, WritesTheAutomatonAndEachCondition) {
  const auto files = walnut_files("nim-3");
  EXPECT_EQ(evaluated(files),
            "whowins_no_state_lies_below_the_automatas_origin\n"
            "whowins_no_move_leads_from_a_lost_state_to_a_lost_one\n"
            "whowins_some_move_leads_from_a_won_state_to_a_lost_one\n"
            "whowins_termination_every_move_lowers_the_ranking\n");
  const std::string& lost = files.at("Automata Library/whowins_lose.txt");
  EXPECT_TRUE(lost.starts_with("msd_2 msd_2 msd_2\n"));
  for (int i = 0; i < 512; ++i) {
    EXPECT_EQ(table_accepts(lost, automata::Numeration::base(2), {i / 64, i / 8 % 8, i % 8}),
              (i / 64 ^ i / 8 % 8 ^ i % 8) == 0);
  }
}

TEST(Walnut, GivesANumerationThatWalnutLacksAnAdderAndItsProof) {
  const auto files = walnut_files("fraenkel-wythoff", {.arguments = {{"A", {2}}}});
  EXPECT_TRUE(evaluated(files).starts_with("whowins_adding_zero_changes_nothing\n"));
  const std::string& adder = files.at("Custom Bases/msd_whowins2p1_addition.txt");
  EXPECT_TRUE(files.at("Custom Bases/msd_whowins2p1.txt").starts_with("{0,1,2}\n"));
  for (int i = 0; i < 100; ++i) {
    for (const int error : {0, 1}) {
      EXPECT_EQ(table_accepts(adder, automata::Numeration::ostrowski(2),
                              {i / 10, i % 10, i / 10 + i % 10 + error}),
                error == 0);
    }
  }
}

TEST(Walnut, FollowsSplitsByXor) {
  const auto files = walnut_files("laskers-nim", {.value = check::Value::grundy});
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "every_smaller_grundy_value", evaluated(files));
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "$whowins_xor(", files.at(present::walnut_commands));
}

TEST(Walnut, CountsFromTheOrigin) {
  const auto shifted = walnut_files("position n in -5..\nmove (n - k) for k in 1..(n + 5) / 2\n");
  const auto plain = walnut_files("position n\nmove (n - k) for k in 1..n / 2\n");
  const auto moves_of = [](const auto& files) {
    const std::string& commands = files.at(present::walnut_commands);
    return lines_of(commands.substr(commands.find("def whowins_to_lose"))).front();
  };
  EXPECT_EQ(moves_of(shifted), moves_of(plain));
}

TEST(Walnut, TheCommandsMakeTheFolderOrSayWhyNot) {
  const Scratch scratch;
  const std::string saved = scratch.path("proof.json");
  const Finished other = run_whowins({"prove", "take-away", "--walnut", scratch.path("a")});
  EXPECT_EQ(other.exit, 0);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "was not written: there is no automaton", other.err);
  EXPECT_FALSE(std::filesystem::exists(scratch.path("a")));
  ASSERT_EQ(
      run_whowins({"prove", "cow-checkers", "--certificate", saved, "--walnut", scratch.path("a/")})
          .exit,
      0);
  ASSERT_EQ(run_whowins({"verify", "cow-checkers", saved, "--walnut", scratch.folder()}).exit, 0);
  EXPECT_EQ(file_text(scratch.path(present::walnut_commands)),
            file_text(scratch.path("a/") + present::walnut_commands));
  for (const std::string& folder : {saved, scratch.path("b/c"), std::string()}) {
    const Finished run = run_whowins({"prove", "cow-checkers", "--walnut", folder});
    EXPECT_EQ(run.exit, 2);
    EXPECT_EQ(run.out, "");
  }
}

}  // namespace
}  // namespace whowins::test
