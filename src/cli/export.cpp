#include "present/export.hpp"

#include "cli/commands.hpp"
#include "cli/limits.hpp"
#include "cli/output.hpp"
#include "cli/proofs.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "files/output_files.hpp"

namespace whowins::cli {
namespace {

struct ExportOptions {
  std::string game;
  std::vector<std::string> words;
  std::optional<std::string> read;
  bool is_sum = false;
  std::optional<std::string> output;
  ThreadOptions threads;
  LimitOptions limits;
};

Exit run(const ExportOptions& options) {
  options.threads.require_valid();
  check_outputs(options.game, {options.output});
  Budget budget = options.limits.start();
  const discover::SharedStudy subject = load_subject(options.game, options.words, budget);
  const std::optional<std::string> why_not = subject->rules().why_no_sums();
  if (options.is_sum && why_not) throw bad_input("these rules make no sums: {}", *why_not);
  const present::InputLayout layout = present::read_layout(*subject, options.read, options.is_sum);
  const auto proof = discover::require_proof(
      subject, options.is_sum ? check::Value::grundy : check::Value::outcome, budget);
  const std::string program = present::export_program(proof->checked(), layout, budget);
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
  command.required_word("GAME", options->game, "A .game file, or a name from 'whowins games'");
  command.words("PARAMS", options->words,
                "NAME=VALUE; parameters left out are read with each case");
  command.option("--read", "NAMES", options->read,
                 "A case's numbers in order; words before a : are read once and ignored");
  command.flag("--sum", options->is_sum, "A case is a count and then that many parts");
  command.option("-o,--output", "FILE", options->output, "(default: standard output)");
  options->threads.declare(command);
  options->limits.declare(command);
  command.examples(
      "  whowins export stones --read 'N M K L' -o stones.cpp\n"
      "  whowins export cow-checkers --read 'M N T: x y'\n"
      "  whowins export nim --sum");
  command.on_run([options] { return run(*options); });
}

}  // namespace whowins::cli
