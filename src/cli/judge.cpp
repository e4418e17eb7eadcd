#include <array>
#include <cstring>
#include <memory>
#include <utility>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/setup.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "judge/cow_checkers.hpp"
#include "judge/input.hpp"
#include "judge/number_reader.hpp"
#include "judge/stones.hpp"

namespace whowins::cli {
namespace {

Exit print_winners(const std::vector<Outcome>& outcomes, std::string_view (*winner)(Outcome)) {
  if (outcomes.empty()) print_remark("whowins: note: the input holds no games");

  // Copying a padded line of fixed size is several times faster than appending a string.
  struct Line {
    std::array<char, 16> text;
    std::size_t length;
  };
  std::array<Line, 4> lines{};
  for (const Outcome outcome : {Outcome::win, Outcome::lose, Outcome::draw}) {
    Line& line = lines.at(static_cast<std::size_t>(outcome));
    line.length = winner(outcome).copy(line.text.data(), line.text.size() - 1);
    line.text.at(line.length++) = '\n';
  }
  std::array<char, 1 << 16> block;
  std::size_t used = 0;
  for (const Outcome outcome : outcomes) {
    const Line& line = lines[static_cast<std::size_t>(outcome)];
    if (used + line.text.size() > block.size()) {
      write_output({block.data(), std::exchange(used, 0)});
    }
    std::memcpy(block.data() + used, line.text.data(), line.text.size());
    used += line.length;
  }
  write_output({block.data(), used});
  return Exit::answered;
}

std::vector<Outcome> answer_stones(const std::vector<std::string>& words) {
  if (words.size() <= 1) return judge::answer_stones_file(words.empty() ? "-" : words[0]);
  if (words.size() != 4) {
    throw bad_input("give the four numbers N M K L, or one file; these are {} words", words.size());
  }
  std::vector<Integer> numbers;
  numbers.reserve(words.size());
  for (const std::string& word : words) numbers.push_back(judge::parse_decimal(word));
  return {judge::stones_outcome(numbers[0], numbers[1], numbers[2], numbers[3])};
}

void add_cow_checkers(Command& parent) {
  Command command = parent.subcommand(
      "cow-checkers", "Cow Checkers (USACO): print Bessie or Farmer John for each game");
  const auto file = std::make_shared<std::optional<std::string>>();
  command.optional_word("FILE", *file, "'M N', 'T', then T lines 'X Y' (default: standard input)");
  command.examples(
      "  whowins judge cow-checkers games.in\n"
      "  printf '3 3\\n1\\n1 1\\n' | whowins judge cow-checkers");
  command.on_run([file] {
    return print_winners(judge::answer_cow_checkers_file(file->value_or("-")),
                         judge::cow_checkers_winner);
  });
}

void add_stones(Command& parent) {
  Command command = parent.subcommand(
      "stones", "StonesGame (TopCoder): print Romeo, Strangelet or Draw for each case");
  const auto words = std::make_shared<std::vector<std::string>>();
  command.words("CASE", *words, "N M K L, or a file of such cases (default: standard input)");
  command.examples(
      "  whowins judge stones 5 5 2 3\n"
      "  whowins judge stones cases.in");
  command.on_run([words] { return print_winners(answer_stones(*words), judge::stones_winner); });
}

struct JudgeOptions : Setup {
  std::optional<std::string> problem;
  std::optional<std::string> input;
};

Exit answer_problem(const JudgeOptions& options) {
  constexpr std::size_t max_input_bytes = std::size_t{256} << 20;
  if (!options.problem) {
    throw bad_input("name a problem: a .game file, cow-checkers or stones; see 'judge --help'");
  }
  const SolverOptions settings = options.start();
  const Game game = Game::load_within(settings.limits, *options.problem);
  print_warnings(game.warnings_within(settings.limits));
  const std::string path = options.input.value_or("-");
  Budget budget(settings.limits);
  const std::string input = game.is_problem() ? read_file(path, max_input_bytes, budget) : "";
  const std::string output =
      Solver(game, settings).judge(input, path == "-" ? "standard input" : path);
  clear_progress();
  write_output(output);
  return Exit::answered;
}

}  // namespace

void add_judge(Command& program) {
  Command command = program.subcommand("judge", "Answer a contest problem in its judge's format");
  const auto options = std::make_shared<JudgeOptions>();
  command.optional_word("PROBLEM", options->problem, "A .game file with input, cases or method");
  command.optional_word("INPUT", options->input, "(default: standard input)");
  options->declare_engine(command);
  command.on_run([options] { return answer_problem(*options); });
  command.examples(
      fmt::format("  whowins judge mine.game sample.in\n"
                  "  whowins judge cow-checkers games.in\n"
                  "  whowins judge stones 5 5 2 3\n\n"
                  "For those two, a number may have up to {} digits.",
                  judge::most_digits));
  add_cow_checkers(command);
  add_stones(command);
}

}  // namespace whowins::cli
