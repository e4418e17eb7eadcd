#include <fmt/format.h>

#include <filesystem>

#include "cli/commands.hpp"
#include "cli/limits.hpp"
#include "cli/opinions.hpp"
#include "cli/output.hpp"
#include "cli/proofs.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "discover/verify.hpp"
#include "present/statement.hpp"
#include "rules/catalogue.hpp"

namespace whowins::cli {
namespace {

struct VerifyOptions {
  std::string game;
  std::string file;
  OpinionOptions opinions;
  ThreadOptions threads;
  LimitOptions limits;
};

Exit run(const VerifyOptions& options) {
  options.threads.require_valid();
  options.opinions.check(options.game);
  if (std::error_code ignored;
      std::filesystem::equivalent(options.opinions.smt2.value_or(""), options.file, ignored)) {
    throw bad_input("writing {} would destroy the certificate; name another file", options.file);
  }
  // A certificate from anywhere could ask for endless work.
  Budget budget = options.limits.start().open_ended();
  const rules::Rules rules = rules::load_rules(options.game, budget);
  const std::string text = read_file(options.file, proof::max_certificate_bytes, budget);
  proof::CertificateFile file;
  std::string verdict;
  Exit exit = Exit::answered;
  try {
    file = discover::open_certificate(text, options.file, rules, budget);
    const auto proof = discover::verify(file, budget);
    proof::rejecting_bad_input([&] {
      verdict = fmt::format("verified for {} ({})\n{}", scope_of(proof->subject()), proof->method(),
                            present::statement_of(proof->checked(), budget));
    });
  } catch (const check::Rejected& rejection) {
    verdict = fmt::format("rejected: {}", rejection.what());
    exit = Exit::wrong;
  }
  clear_progress();
  if (file.subject) {
    options.opinions.write(options.game, *file.subject, file.certificate, {}, budget);
  } else {
    options.opinions.excuse("the certificate cannot be read");
  }
  print_output("{}\n", verdict);
  return exit;
}

}  // namespace

void add_verify(Command& program) {
  Command command = program.subcommand("verify", "Check a certificate against the rules");
  const auto options = std::make_shared<VerifyOptions>();
  command.required_word("GAME", options->game, "A .game file, or a name from 'whowins games'");
  command.required_word("FILE", options->file,
                        "From 'prove --certificate', with its parameters; - is standard input");
  options->opinions.declare(command);
  options->threads.declare(command);
  options->limits.declare(command);
  command.examples("  whowins verify stones stones.json");
  command.on_run([options] { return run(*options); });
}

}  // namespace whowins::cli
