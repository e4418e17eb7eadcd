#include <fmt/format.h>

#include <filesystem>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/proof_files.hpp"
#include "cli/setup.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace whowins::cli {
namespace {

struct VerifyOptions : Setup {
  std::string file;
  ProofFiles files;
};

Exit run(const VerifyOptions& options) {
  options.files.check(options.game);
  if (std::error_code ignored;
      std::filesystem::equivalent(options.files.smt2.value_or(""), options.file, ignored)) {
    throw bad_input("writing {} would destroy the certificate; name another file", options.file);
  }
  const SolverOptions settings = options.start();
  Solver solver(Game::load(options.game, settings.limits), settings);
  Budget budget(settings.limits);
  const Proof proof =
      solver.verify(read_file(options.file, Proof::max_certificate_bytes, budget), options.file);
  clear_progress();
  options.files.write(options.game, proof, settings.limits);
  if (proof.status != Proof::Status::proved) {
    print_output("rejected: {}\n", proof.statement);
    return Exit::wrong;
  }
  print_output("verified for {} ({})\n{}\n", proof.scope, proof.method, proof.statement);
  return Exit::answered;
}

}  // namespace

void add_verify(Command& program) {
  Command command = program.subcommand("verify", "Check a certificate against the rules");
  const auto options = std::make_shared<VerifyOptions>();
  options->declare_game(command);
  command.required_word("FILE", options->file,
                        "From 'prove --certificate', with its parameters; - is standard input");
  options->files.declare_opinions(command);
  options->declare_limits(command);
  command.examples("  whowins verify stones stones.json");
  command.on_run([options] { return run(*options); });
}

}  // namespace whowins::cli
