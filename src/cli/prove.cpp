#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/proof_files.hpp"
#include "cli/setup.hpp"
#include "cli/sweep.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace whowins::cli {
namespace {

using Status = Proof::Status;

struct ProveOptions : Setup {
  std::string value;  // Empty unless it was given.
  Claim claim;
  std::optional<std::string> where_grundy;
  std::optional<std::string> numeration;
  ProofFiles files;
  std::string format = "text";
  bool explain = false;
};

void check_claim(const Claim& claim, const std::string& value) {
  if (claim.grundy.has_value() + claim.score.has_value() + (claim.lose || claim.draw) > 1) {
    throw bad_input("claim either the outcomes, with --lose and --draw, or --grundy, or --score");
  }
  if (claim.draw && !claim.lose) {
    throw bad_input("--draw needs --lose; write --lose 0 if the player to move never loses");
  }
  const std::string claimed = claim.grundy  ? "grundy"
                              : claim.score ? "score"
                              : claim.lose  ? "outcome"
                                            : "";
  if (!value.empty() && !claimed.empty() && value != claimed) {
    throw bad_input("--value {} does not fit a claim made with --{}", value,
                    claim.lose ? "lose" : claimed);
  }
}

std::string proof_as_json(const Sweep::Values& swept, const Proof& report) {
  nlohmann::ordered_json json;
  for (const auto& [name, value] : swept) json["parameters"][name] = value.get_str();
  json["status"] = to_string(report.status);
  if (!report.method.empty()) json["method"] = report.method;
  json["statement"] = report.statement;
  for (const auto& [name, value] : report.counterexample)
    json["counterexample"][name] = value.get_str();
  for (const auto& [name, value] : report.counterexample_lists) {
    json["counterexample"][name] = nlohmann::ordered_json::parse(value, nullptr, false);
  }
  if (!report.region.empty()) json["region"] = report.region;
  if (!report.note.empty()) json["note"] = report.note;
  return json.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace);
}

void print_json(const Proof& report) { print_output("{}\n", proof_as_json({}, report)); }

std::string text_of(const Proof& report) {
  std::string heading = to_string(report.status);
  if (report.status == Status::proved) {
    heading = fmt::format("proved for {} ({})", report.scope, report.method);
  } else if (report.status == Status::checked) {
    heading = fmt::format("checked for {}, and not proved", report.region);
  }
  return heading + "\n" + report.statement + "\n";
}

/// What is not proved is no theorem, and stays a comment.
std::string latex_of(const Proof& report) {
  if (report.status == Status::proved) return report.latex();
  std::string comment;
  for (const char letter : text_of(report)) {
    if (comment.empty() || comment.ends_with('\n')) comment += "% ";
    comment += letter;
  }
  return comment;
}

void print_report(const Proof& report, const std::string& format) {
  if (format == "json") return print_json(report);
  print_output("{}", format == "latex" ? latex_of(report) : text_of(report));
  flush_output();
  if (!report.note.empty()) print_remark(report.note);
}

Exit run(const ProveOptions& options) {
  const Claim& claim = options.claim;
  options.files.check(options.game);
  check_claim(claim, options.where_grundy && options.value == "grundy" ? "" : options.value);
  ProofOptions wishes{.numeration = options.numeration};
  if (const auto& text = options.where_grundy) {
    if (text->empty() || text->find_first_not_of("0123456789") != std::string::npos)
      throw bad_input("--where-grundy needs a number such as 2, not {}", quote(*text));
    wishes.where_grundy = mpz_class(*text, 10);
  }
  const auto prove = [&](Solver& solver) {
    return claim.lose || claim.grundy || claim.score
               ? solver.prove(claim, wishes)
               : solver.prove(value_named(options.value), wishes);
  };
  const SolverOptions how = options.start();
  const Sweep sweep(Game::load_within(how.limits, options.game), options.words, how.limits);
  if (sweep.has_ranges()) {
    const ProofFiles& files = options.files;
    if (options.explain || files.certificate || files.dot || files.smt2 || files.walnut) {
      throw bad_input("{} for one proof; give each parameter one value",
                      options.explain ? "--explain is" : "the files are");
    }
    if (options.format == "latex") {
      throw bad_input("--format latex is for one proof; give each parameter one value");
    }
    return sweep.run(how, prove, options.format == "json" ? proof_as_json : Sweep::as_text);
  }
  Solver solver = Setup::to_prove(sweep.game(), how);
  const Proof report = prove(solver);
  clear_progress();
  print_report(report, options.format);
  flush_output();
  if (options.explain) {
    std::string plan = "plan:";
    for (const std::string& line : report.log) plan += "\n  " + line;
    options.format != "text" ? print_remark(plan) : print_output("{}\n", plan);
    flush_output();
  }
  options.files.write(options.game, report, without_time(solver.limits()));
  return exit_for(report);
}

}  // namespace

void add_prove(Command& program) {
  Command command = program.subcommand("prove", "Find the formula and prove it, or test yours");
  const auto options = std::make_shared<ProveOptions>();
  options->declare_game(command);
  command.words("PARAMS", options->words,
                "NAME=VALUE, or NAME=A..B for a line each; the rest stay symbolic");
  command.choice("--value", {"outcome", "grundy", "score"}, options->value, "(default: outcome)");
  command.option("--lose", "EXPR", options->claim.lose,
                 "Claim: the player to move loses exactly here");
  command.option("--draw", "EXPR", options->claim.draw, "With --lose: and draws exactly here");
  command.option("--grundy", "EXPR", options->claim.grundy, "Claim: this is the Grundy value");
  command.option("--score", "EXPR", options->claim.score, "Claim: this is the score");
  command.option("--where-grundy", "K", options->where_grundy,
                 "Find where the Grundy value is K; with --lose, test that");
  command.option("--numeration", "NAME", options->numeration,
                 "Look only for an automaton in base-3, fibonacci, fraenkel-2-2, ...");
  command.option("--certificate", "FILE", options->files.certificate,
                 "Save the proof, for 'verify'");
  command.option("--dot", "FILE", options->files.dot, "Save the proof's automaton, for Graphviz");
  options->files.declare_opinions(command);
  command.choice("--format", {"text", "json", "latex"}, options->format, "(default: text)");
  command.flag("--explain", options->explain, "Show how far each method of proof came");
  options->declare_limits(command);
  command.examples(
      "  whowins prove cow-checkers\n"
      "  whowins prove stones --certificate stones.json\n"
      "  whowins prove kayles --value grundy\n"
      "  whowins prove nim-3 --where-grundy 1\n"
      "  whowins prove fraenkel-wythoff A=1..4\n"
      "  whowins prove take-away K=3 --lose 'n % 4 == 0'");
  command.on_run([options] { return run(*options); });
}

}  // namespace whowins::cli
