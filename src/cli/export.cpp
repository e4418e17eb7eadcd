
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/setup.hpp"
#include "core/error.hpp"
#include "files/output_files.hpp"

namespace whowins::cli {
namespace {

struct ExportSetup : Setup {
  std::optional<std::string> read;
  bool is_sum = false;
  bool is_small = false;
  bool may_guess = false;
  std::optional<std::string> output;
};

std::string program_for(const ExportSetup& options) {
  const ExportOptions wanted{options.is_small, options.may_guess, [](const std::string& text) {
                               print_warnings({"whowins: warning: " + text});
                             }};
  if (!options.read && !options.is_sum && options.words.empty()) {
    const SolverOptions limits = options.start();
    Game game = Game::load_within(limits.limits, options.game);
    if (game.is_problem() || options.is_small) {
      print_warnings(game.warnings_within(limits.limits));
      return Solver(std::move(game), limits).export_problem(wanted);
    }
    return Setup::to_prove(std::move(game), limits).export_cpp({}, false, wanted);
  }
  if (options.is_small)
    throw bad_input("--small is for a whole problem, with no --read, --sum or values");
  return options.start_to_prove().export_cpp(options.read, options.is_sum, wanted);
}

Exit run(const ExportSetup& options) {
  check_outputs(options.game, {options.output});
  const std::string program = program_for(options);
  clear_progress();
  if (options.output) {
    replace_file(*options.output, program);
  } else {
    write_output(program);
  }
  return Exit::answered;
}

}  // namespace

void add_export(Command& program) {
  Command command = program.subcommand("export", "Write a solution as a C++17 program");
  const auto options = std::make_shared<ExportSetup>();
  options->declare_game(command);
  command.words("PARAMS", options->words,
                "NAME=VALUE; parameters left out are read with each case");
  command.option("--read", "NAMES", options->read,
                 "A case's numbers in order; words before a : are read once and ignored");
  command.flag("--sum", options->is_sum, "A case is a count and then that many parts");
  command.flag("--small", options->is_small,
               "For a problem: write a search even if it cannot reach the limits");
  command.flag("--guess", options->may_guess, "Allow a formula that is checked and not proved");
  command.option("-o,--output", "FILE", options->output, "(default: standard output)");
  options->declare_limits(command);
  command.examples(
      "  whowins export stones-problem -o stones.cpp\n"
      "  whowins export stones --read 'N M K L' -o stones.cpp\n"
      "  whowins export cow-checkers --read 'M N T: x y'\n"
      "  whowins export nim --sum");
  command.on_run([options] { return run(*options); });
}

}  // namespace whowins::cli
