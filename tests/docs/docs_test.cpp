// Runs the ```console blocks of README.md and docs/*.md, and compares what they print.
//
// - A line that starts with "$ " is a bash command, continued on the next line after a backslash.
//   The lines under it are its standard output and standard error. "..." stands for any lines.
// - `echo $?` gives the exit code of the command before.
// - `cat NAME` creates the file from the lines under it, unless a command or the project made it.
// - The blocks of a page share one scratch folder, with examples/, games/ and submissions/ in it.

#include <gtest/gtest.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <set>
#include <span>

#include "support/program.hpp"

namespace whowins::test {
namespace {

namespace fs = std::filesystem;

struct Example {
  std::size_t line = 0;
  std::string command;
  std::vector<std::string> output;
};

std::vector<Example> examples_in(std::string_view page) {
  const std::vector<std::string> lines = lines_of(page);
  std::vector<Example> examples;
  enum class Place { outside, before_command, after_command } place = Place::outside;
  std::size_t indent = 0;  // A block in a list item is indented.
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (place == Place::outside) {
      indent = std::min(lines[i].find_first_not_of(' '), lines[i].size());
    }
    const std::string line = lines[i].substr(std::min(indent, lines[i].size()));
    if (place == Place::outside) {
      if (line == "```console") place = Place::before_command;
    } else if (line == "```") {
      place = Place::outside;
    } else if (line.starts_with("$ ")) {
      examples.push_back({i + 1, line.substr(2), {}});
      std::string& command = examples.back().command;
      while (command.ends_with('\\')) command += "\n" + lines.at(++i);
      place = Place::after_command;
    } else if (place == Place::after_command) {
      examples.back().output.push_back(line);
    } else {
      throw std::runtime_error("line " + std::to_string(i + 1) + ": output before any command");
    }
  }
  return examples;
}

std::string_view without_trailing_spaces(std::string_view line) {
  return line.substr(0, line.find_last_not_of(' ') + 1);
}

bool matches(std::span<const std::string> shown, std::span<const std::string> printed) {
  if (shown.empty()) return printed.empty();
  if (shown[0] == "...") {
    for (std::size_t skipped = 0; skipped <= printed.size(); ++skipped) {
      if (matches(shown.subspan(1), printed.subspan(skipped))) return true;
    }
    return false;
  }
  return !printed.empty() &&
         without_trailing_spaces(shown[0]) == without_trailing_spaces(printed[0]) &&
         matches(shown.subspan(1), printed.subspan(1));
}

std::string joined(const std::vector<std::string>& lines) {
  std::string text;
  for (const std::string& line : lines) text += line + "\n";
  return text;
}

/// The NAME of a command that is just `cat NAME`, or else "".
std::string file_shown_by(const std::string& command) {
  if (!command.starts_with("cat ")) return "";
  const std::string name = command.substr(4);
  return name.find_first_of(" /*<>|") == std::string::npos ? name : "";
}

/// A report on the examples of `page` that print something else; "" when all is well.
std::string differences_in(std::string_view page) {
  const Scratch scratch;
  for (const char* folder : {"examples", "games", "submissions"}) {
    if (!fs::exists(project_path(folder))) continue;
    fs::copy(project_path(folder), scratch.path(folder), fs::copy_options::recursive);
  }
  std::set<std::string> files_from_page;
  std::string report;
  int last_exit = 0;
  for (const Example& example : examples_in(page)) {
    const std::string name = file_shown_by(example.command);
    if (!name.empty() && (files_from_page.contains(name) || !fs::exists(scratch.path(name)))) {
      scratch.write(name, joined(example.output));
      files_from_page.insert(name);
    }
    const Finished run =
        run_shell("exec 2>&1; (exit " + std::to_string(last_exit) + ")\n" + example.command,
                  scratch.folder());
    last_exit = run.exit;
    const bool missing_or_crashed = run.exit >= 126;
    if (missing_or_crashed || !matches(example.output, lines_of(run.out))) {
      report += "line " + std::to_string(example.line) + ": $ " + example.command +
                "\n--- the page shows\n" + joined(example.output) + "--- it printed, with exit " +
                std::to_string(run.exit) + "\n" + run.out + run.err;
    }
  }
  return report;
}

TEST(DocsRunner, AcceptsRealOutputAndReportsAnyOther) {
  const auto check = [](const std::string& block) {
    return differences_in("Text.\n\n```console\n" + block + "```\n");
  };
  EXPECT_EQ(check("$ cat a.txt\nb\na\n$ sort a.txt | \\\n  head -1\na\n"), "");
  EXPECT_EQ(check("$ seq 9; false\n1\n...\n9\n$ echo $?\n1\n"), "");
  EXPECT_EQ(check("$ whowins --version | cut -c1-7\nwhowins\n"), "");
  EXPECT_NE(check("$ seq 2\n1\n"), "");
  EXPECT_NE(check("$ seq 9\n1\n...\n8\n"), "");
  EXPECT_NE(check("$ echo made > a.txt\n$ cat a.txt\nshown\n"), "");
}

TEST(Readme, ShowsTheLibraryExampleAsItIs) {
  const std::string example = file_text(project_path("examples/library.cpp"));
  EXPECT_NE(file_text(project_path("README.md")).find("```cpp\n" + example + "```"),
            std::string::npos);
}

std::vector<std::string> pages() {
  std::vector<std::string> paths = files_in(project_path("docs"), ".md");
  paths.push_back(project_path("README.md"));
  return paths;
}

std::string page_name(const testing::TestParamInfo<std::string>& page) {
  std::string name = fs::path(page.param).stem();
  std::replace_if(name.begin(), name.end(), [](unsigned char c) { return !std::isalnum(c); }, '_');
  return name;
}

using Page = testing::TestWithParam<std::string>;

TEST_P(Page, ShowsRealOutput) {
  const std::string report = differences_in(file_text(GetParam()));
  EXPECT_TRUE(report.empty()) << GetParam() << "\n" << report;
}

INSTANTIATE_TEST_SUITE_P(Docs, Page, testing::ValuesIn(pages()), page_name);

}  // namespace
}  // namespace whowins::test
