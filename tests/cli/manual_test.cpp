#include <gtest/gtest.h>

#include <algorithm>

#include "support/program.hpp"

namespace whowins::test {
namespace {

/// What bash offers after `line`, whose last word is the one being typed.
std::string offered(const std::string& line, const Scratch& scratch) {
  return run_shell("source '" + project_path("completions/whowins.bash") + "'\n" +
                       "COMP_WORDS=(whowins " + line +
                       "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))\n" +
                       R"(_whowins whowins "${COMP_WORDS[-1]}"; echo -n "${COMPREPLY[*]}")",
                   scratch.folder())
      .out;
}

TEST(Completion, OffersWhatFitsEachPlace) {
  const Scratch scratch;
  scratch.write("stop.game", "param K\nposition a, b\nmove (a - K, b)\n");
  scratch.write("stop.txt", "");
  const std::vector<std::pair<std::string, std::string>> offers{
      {"pl", "plot play"},
      {"judge ''", "cow-checkers stones cow-checkers-problem stones-problem stop.game"},
      {"plot sto", "stones stones-problem stop.game"},
      {"plot --size 20x20 sto", "stones stones-problem stop.game"},
      {"games sto", "stones stones-problem"},
      {"plot stop.game ''", "K= a= b="},
      {"plot stop.game a = 1..3 ''", "K= b="},
      {"plot stop.game a = ''", ""},
      {"prove stop.game ''", "K="},
      {"plot missing.game ''", ""},
      {"plot nim --va", "--value"},
      {"plot nim --value ''", "outcome turns grundy score"},
      {"plot nim --value = g", "grundy"},
      {"play nim --second ''", "n="},
      {"solve nim --batch stop.t", "stop.txt"},
      {"check nim -- stop.t", "stop.txt"}};
  for (const auto& [line, words] : offers) EXPECT_EQ(offered(line, scratch), words) << line;
}

TEST(Manual, HasEveryOptionOfEveryCommandsHelp) {
  std::string page = run_whowins({"--manual"}).out;
  std::erase(page, '\\');
  int options = 0;
  for (const std::string& command : lines_of(run_whowins({"--complete", ""}).out)) {
    if (command.empty()) continue;
    const std::size_t start = page.find(".SS &whowins " + command + " ");
    ASSERT_NE(start, std::string::npos) << command;
    const std::string section = page.substr(start, page.find("\n.EE", start) - start);
    const std::string completed = run_whowins({"--complete", command, "-"}).out;
    for (const std::string& line : lines_of(run_whowins({command, "--help"}).out)) {
      if (!line.starts_with("  -") || line.starts_with("  -h,")) continue;
      const std::string word = line.substr(line.find("--"), line.find(' ', 2) - line.find("--"));
      ++options;
      EXPECT_NE(section.find(word + "fR"), std::string::npos) << command << " " << word;
      EXPECT_NE(completed.find(word + "\n"), std::string::npos) << command << " " << word;
    }
  }
  EXPECT_GT(options, 40);
}

}  // namespace
}  // namespace whowins::test
