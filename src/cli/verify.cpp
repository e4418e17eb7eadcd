#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/limits.hpp"
#include "cli/output.hpp"
#include "cli/proofs.hpp"
#include "core/text.hpp"
#include "discover/verify.hpp"
#include "present/statement.hpp"
#include "rules/catalogue.hpp"

namespace whowins::cli {
namespace {

struct VerifyOptions {
  std::string game;
  std::string file;
  ThreadOptions threads;
  LimitOptions limits;
};

Exit run(const VerifyOptions& options) {
  options.threads.require_valid();
  // A certificate from anywhere could ask for endless work.
  Budget budget = options.limits.start().open_ended();
  const rules::Rules rules = rules::load_rules(options.game, budget);
  const std::string text = read_file(options.file, proof::max_certificate_bytes, budget);
  try {
    const auto file = discover::open_certificate(text, options.file, rules, budget);
    const auto proof = discover::verify(file, budget);
    std::string statement;
    proof::rejecting_bad_input(
        [&] { statement = present::statement_of(proof->checked(), budget); });
    clear_progress();
    print_output("verified for {} ({})\n{}\n", scope_of(proof->subject()), proof->method(),
                 statement);
    return Exit::answered;
  } catch (const check::Rejected& rejection) {
    clear_progress();
    print_output("rejected: {}\n", rejection.what());
    return Exit::wrong;
  }
}

}  // namespace

void add_verify(Command& program) {
  Command command = program.subcommand("verify", "Check a certificate against the rules");
  const auto options = std::make_shared<VerifyOptions>();
  command.required_word("GAME", options->game, "A .game file, or a name from 'whowins games'");
  command.required_word("FILE", options->file,
                        "From 'prove --certificate', with its parameters; - is standard input");
  options->threads.declare(command);
  options->limits.declare(command);
  command.examples("  whowins verify stones stones.json");
  command.on_run([options] { return run(*options); });
}

}  // namespace whowins::cli
