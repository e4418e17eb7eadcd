#include <algorithm>
#include <charconv>
#include <cstring>
#include <deque>
#include <filesystem>
#include <memory>
#include <sstream>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/setup.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "files/output_files.hpp"
#include "runner/marking.hpp"

namespace whowins::cli {
namespace {

using runner::Failure;

constexpr double default_timeout = 5;

struct CheckOptions : Setup {
  std::vector<std::string> program;
  std::optional<std::string> input;
  std::optional<std::string> where;
  bool keeps_ended = false;
  std::optional<std::string> answers;
  std::optional<std::string> cases;
  std::optional<std::string> seed;
  std::optional<std::string> timeout;
  std::optional<std::string> folder;
  bool prints_largest = false;
};

std::int64_t whole_number(const char* option, const std::string& text, std::int64_t least,
                          std::int64_t most) {
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error == std::errc() && *end == '\0' && least <= number && number <= most) return number;
  throw bad_input("{} takes a number from {} to {}, not {}", option, least, most, quote(text));
}

std::array<std::string, 3> parse_answers(const std::string& text) {
  std::vector<std::string> answers;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(',', start), text.size());
    answers.push_back(words_only(text.substr(start, end - start)));
    start = end + 1;
  }
  if (answers.size() == 2) answers.emplace_back("Draw");
  if (answers.size() != 3 || std::ranges::count(answers, "") > 0) {
    throw bad_input("--answers takes WIN,LOSE or WIN,LOSE,DRAW, as in YES,NO, not {}", quote(text));
  }
  return {answers[0], answers[1], answers[2]};
}

ExamOptions exam_options(const CheckOptions& options) {
  if (options.program.empty() ? !options.folder : options.folder && options.input) {
    throw bad_input("give either a program after --, as in '-- ./solution', or --save DIR");
  }
  ExamOptions exam{options.input.value_or(""), options.where, options.keeps_ended};
  if (options.answers) exam.answers = parse_answers(*options.answers);
  if (options.cases)
    exam.count = whole_number("--cases", *options.cases, 1, ExamOptions::most_cases);
  if (options.seed) exam.seed = whole_number("--seed", *options.seed, 0, INT64_MAX);
  return exam;
}

/// "500 cases (270 won, 230 lost)".
std::string summary_of(const std::vector<Exam::Case>& questions) {
  const char* const plural = questions.size() == 1 ? "" : "s";
  if (questions[0].outcome == Outcome::unknown)
    return fmt::format("{} input{}", questions.size(), plural);
  std::string kinds;
  for (const auto& [outcome, word] :
       {std::pair(Outcome::win, "won"), {Outcome::lose, "lost"}, {Outcome::draw, "drawn"}}) {
    const auto count = std::ranges::count(questions, outcome, &Exam::Case::outcome);
    if (count > 0) kinds += fmt::format("{}{} {}", kinds.empty() ? "" : ", ", count, word);
  }
  return fmt::format("{} case{} ({})", questions.size(), plural, kinds);
}

void make_folder(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) throw bad_input("cannot make {}: {}", quote(folder.native()), error.message());
}

void save(const std::vector<Exam::Case>& questions, const std::filesystem::path& folder) {
  std::error_code error;
  make_folder(folder);
  const auto file = [&](std::size_t index, const char* suffix) {
    return folder / fmt::format("{:02}.{}", index + 1, suffix);
  };
  std::deque<std::string> answers;
  std::vector<OutputFile> files;
  for (std::size_t i = 0; i < questions.size(); ++i) {
    files.push_back({file(i, "in"), questions[i].input});
    files.push_back({file(i, "out"), answers.emplace_back(questions[i].answer + "\n")});
  }
  replace_files(files);
  print_output("Wrote {} to {}\n", summary_of(questions), folder.native());
  if (const auto next = file(questions.size(), "in"); std::filesystem::exists(next, error)) {
    print_warnings(
        {fmt::format("whowins: note: {} and any after it are from before", next.native())});
  }
}

/// The first lines of a text, which may be a program's and hold anything. False if it has more.
bool print_field(std::string label, std::string_view text) {
  bool is_whole = true;
  constexpr int most_lines = 12;
  constexpr std::size_t longest_line = 200;
  text = text.substr(0, text.find_last_not_of(" \r\n") + 1);
  if (text.empty()) text = "(nothing)";
  for (int lines = 0; !text.empty(); ++lines) {
    if (lines == most_lines) text = "...";
    const std::string_view line = text.substr(0, text.find('\n'));
    is_whole &= lines < most_lines && line.size() <= longest_line;
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    std::string shown;
    for (const unsigned char letter : line.substr(0, longest_line)) {
      const bool is_control = (letter < ' ' && letter != '\t') || letter == 0x7F;
      shown += is_control ? fmt::format("\\x{:02x}", letter) : std::string(1, char(letter));
    }
    print_output("{:<10}{}{}\n", std::exchange(label, ""), shown,
                 line.size() > longest_line ? "..." : "");
  }
  return is_whole;
}

std::string headline_of(const Failure& failure, const Exam& exam, const std::string& where,
                        double seconds) {
  const runner::Run& run = failure.run;
  switch (failure.kind) {
    case Failure::Kind::wrong_answer: return "Wrong answer at " + where;
    case Failure::Kind::letter_case:
      if (failure.question.outcome == Outcome::unknown) {
        return fmt::format("Wrong letter case at {}: only that differs", where);
      }
      return runner::same_but_for_case(words_only(run.output), failure.question.answer)
                 ? fmt::format("Wrong letter case at {}: only that differs (see --answers)", where)
                 : fmt::format("Wrong answer at {}, and in the wrong letter case (see --answers)",
                               where);
    case Failure::Kind::time_out:
      return fmt::format("Time-out at {}: still running after {:g} s", where, seconds);
    case Failure::Kind::crash:
      return run.end == runner::Run::End::signalled
                 ? fmt::format("Crash at {}: signal {} ({})", where, run.code, strsignal(run.code))
                 : fmt::format("Crash at {}: exit code {}", where, run.code);
    case Failure::Kind::unreadable: break;
  }
  const auto [win, lose, draw] = exam.answers();
  return run.end == runner::Run::End::flooded
             ? fmt::format("Unreadable output at {}: there is far too much", where)
             : fmt::format("Unreadable output at {}: it is not {}, {} or {} (see --answers)", where,
                           quote(win), quote(lose), quote(draw));
}

void report(const Failure& failure, Exam& exam, double seconds) {
  const Exam::Case& question = failure.question;
  const bool is_wrong = failure.kind == Failure::Kind::wrong_answer;
  const std::string why = is_wrong ? exam.explain(question) : "";
  clear_progress();
  print_output("{}\n", headline_of(failure, exam, exam.describe(question), seconds));
  print_field("Input:", question.input);
  print_field("Expected:", question.answer);
  print_field("Got:", is_wrong ? words_only(failure.run.output) : failure.run.output);
  if (is_wrong) print_field("Why:", why);
  if (!is_wrong && !failure.run.errors.empty()) print_field("Stderr:", failure.run.errors);
}

/// "Word 7 should be 'Alice', but is 'Bob'."
std::string first_difference(const std::string& expected, const std::string& got) {
  std::istringstream left(expected);
  std::istringstream right(got);
  for (std::size_t place = 1;; ++place) {
    std::string wanted;
    std::string said;
    left >> wanted;
    right >> said;
    if (wanted.empty() && said.empty()) return "The white space inside the string differs.";
    if (wanted.empty()) return fmt::format("Word {}, {}, is one too many.", place, quote(said));
    if (wanted != said) {
      return fmt::format("Word {} should be {}, but is {}.", place, quote(wanted),
                         said.empty() ? "missing" : quote(said));
    }
  }
}

void report_input(const Failure& failure, Exam& exam, double seconds,
                  const std::optional<std::string>& folder) {
  const Exam::Case& question = failure.question;
  const bool is_wrong = failure.kind == Failure::Kind::wrong_answer;
  clear_progress();
  print_output("{}\n", headline_of(failure, exam, exam.describe(question), seconds));
  const bool is_shown = print_field("Input:", question.input);
  print_field("Expected:", question.answer);
  print_field("Got:", failure.run.output);
  if (is_wrong && words_only(question.answer).find(' ') != std::string::npos) {
    print_field("Where:", first_difference(question.answer, failure.run.output));
  }
  if (!is_wrong && !failure.run.errors.empty()) print_field("Stderr:", failure.run.errors);
  if (folder) {
    make_folder(*folder);
    const std::filesystem::path stem = std::filesystem::path(*folder) / "failed";
    const std::string answer = question.answer + "\n";
    replace_files({{stem.native() + ".in", question.input}, {stem.native() + ".out", answer}});
    print_output("Wrote {0}.in and {0}.out\n", stem.native());
  } else if (!is_shown) {
    print_output("Add --save DIR to get all of this input in a file.\n");
  }
}

Exam exam_of(Solver& solver, const CheckOptions& options, const ExamOptions& wanted) {
  if (options.input) {
    for (const auto& coordinate : solver.game().coordinates()) {
      if (coordinate.depth == 0) continue;
      throw bad_input(
          "{} holds a list, which ranges cannot fill; without them and --input, check makes the "
          "inputs that the rules' 'input', 'cases' or 'method' describes",
          coordinate.name);
    }
    const Ranges ranges = Ranges::parse(solver.game(), options.words, solver.limits());
    print_warnings(ranges.warnings(solver.limits()));
    return solver.exam(ranges, wanted);
  }
  if (!solver.game().is_problem()) {
    throw bad_input(
        "--input is required, as in --input '{{x}} {{y}}', unless the rules say what is read, with "
        "'input', 'cases' or 'method'");
  }
  if (!options.words.empty() || options.answers || options.keeps_ended) {
    throw bad_input(
        "--input is required with ranges, --answers or --ended; to narrow a problem's own inputs, "
        "write --where 'N <= 8'");
  }
  print_warnings(solver.game().warnings_within(solver.limits()));
  return solver.exam_problem(wanted);
}

Exit print_largest(const CheckOptions& options) {
  if (!options.program.empty() || !options.words.empty() || options.input || options.where ||
      options.keeps_ended || options.answers || options.cases || options.timeout ||
      options.folder) {
    throw bad_input(
        "--largest prints one input and runs nothing; only --seed and limits go with it");
  }
  const std::int64_t seed = whole_number("--seed", options.seed.value_or("1"), 0, INT64_MAX);
  const SolverOptions settings = options.start();
  const Solver solver(Game::load_within(settings.limits, options.game), settings);
  const std::string input = solver.largest_input(static_cast<std::uint64_t>(seed));
  clear_progress();
  write_output(input);
  return Exit::answered;
}

Exit run(const CheckOptions& options) {
  if (options.prints_largest) return print_largest(options);
  const ExamOptions wanted = exam_options(options);
  const double seconds =
      options.timeout ? parse_seconds("--timeout", *options.timeout) : default_timeout;
  const SolverOptions settings = options.start();
  Solver solver(Game::load_within(settings.limits, options.game), settings);
  Exam exam = exam_of(solver, options, wanted);
  solver.set_limits(without_time(settings.limits));
  Budget unhurried(solver.limits());
  if (options.program.empty()) {
    clear_progress();
    save(exam.cases(), *options.folder);
  } else if (const auto failure =
                 runner::smallest_failure(exam, options.program, seconds, unhurried)) {
    options.input ? report(*failure, exam, seconds)
                  : report_input(*failure, exam, seconds, options.folder);
    return Exit::wrong;
  } else {
    clear_progress();
    print_output("Passed {}\n", summary_of(exam.cases()));
  }
  if (!exam.reach().empty()) print_output("{}\n", exam.reach());
  if (exam.shortfall().empty()) return Exit::answered;
  throw over_limit("{}", exam.shortfall());
}

}  // namespace

void add_check(Command& program) {
  Command command = program.subcommand("check", "Test a program on small and hard cases");
  const auto options = std::make_shared<CheckOptions>();
  options->declare_game(command);
  command.words("RANGES", options->words, "NAME=FIRST..LAST or NAME=VALUE; a problem needs none");
  command.program_after_dashes(options->program, "Runs once for each case, without a shell");
  command.option("--input", "TEMPLATE", options->input,
                 "The program's input, with \\n and expressions in braces");
  command.option("--answers", "WIN,LOSE,DRAW", options->answers,
                 "For the player to move (default: the winner's name, or Draw)");
  command.option("--where", "EXPR", options->where, "Keep cases where this holds");
  command.flag("--ended", options->keeps_ended, "Also start where an ending already holds");
  command.option("--cases", "N", options->cases, "How many cases (default: 500)");
  command.option("--seed", "N", options->seed, "Another one gives other cases (default: 1)");
  command.option("--timeout", "SECONDS", options->timeout,
                 "For each run of the program (default: 5)");
  command.option("--save", "DIR", options->folder, "Write the cases as NN.in and NN.out instead");
  command.flag("--largest", options->prints_largest,
               "Print one input at a problem's limits instead");
  options->declare_engine(command);
  command.examples(
      "  whowins check mine.game -- ./solution\n"
      "  whowins check mine.game --largest > large.in\n"
      "  whowins check cow-checkers x=0..1e9 y=0..1e9 --input '{x+1} {y+1}\\n1\\n{x} {y}' -- "
      "./cow\n"
      "  whowins check stones N=2..1e9 --input '{N} {M} {K} {L}' -- python3 stones.py\n"
      "  whowins check kayles n=0..1000 --input '{n}' --answers YES,NO --cases 20 --save tests");
  command.on_run([options] { return run(*options); });
}

}  // namespace whowins::cli
