
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/setup.hpp"
#include "files/output_files.hpp"

namespace whowins::cli {
namespace {

struct ExportOptions : Setup {
  std::optional<std::string> read;
  bool is_sum = false;
  std::optional<std::string> output;
};

Exit run(const ExportOptions& options) {
  check_outputs(options.game, {options.output});
  const std::string program = options.start_to_prove().export_cpp(options.read, options.is_sum);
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
  Command command = program.subcommand("export", "Write a proved solution as a C++17 program");
  const auto options = std::make_shared<ExportOptions>();
  options->declare_game(command);
  command.words("PARAMS", options->words,
                "NAME=VALUE; parameters left out are read with each case");
  command.option("--read", "NAMES", options->read,
                 "A case's numbers in order; words before a : are read once and ignored");
  command.flag("--sum", options->is_sum, "A case is a count and then that many parts");
  command.option("-o,--output", "FILE", options->output, "(default: standard output)");
  options->declare_limits(command);
  command.examples(
      "  whowins export stones --read 'N M K L' -o stones.cpp\n"
      "  whowins export cow-checkers --read 'M N T: x y'\n"
      "  whowins export nim --sum");
  command.on_run([options] { return run(*options); });
}

}  // namespace whowins::cli
