#include <cstdio>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/limits.hpp"
#include "cli/opinions.hpp"
#include "cli/output.hpp"
#include "cli/proofs.hpp"
#include "core/error.hpp"
#include "present/dot.hpp"
#include "proof/certificate_file.hpp"

namespace whowins::cli {
namespace {

using discover::Status;

struct ProveOptions {
  std::string game;
  std::vector<std::string> words;
  std::string value;  // Empty unless it was given.
  std::optional<std::string> lose;
  std::optional<std::string> draw;
  std::optional<std::string> grundy;
  std::optional<std::string> certificate;
  std::optional<std::string> dot;
  std::string format = "text";
  OpinionOptions opinions;
  ThreadOptions threads;
  LimitOptions limits;
};

discover::Task read_task(const ProveOptions& options, Budget& budget) {
  if (options.grundy && (options.lose || options.draw)) {
    throw bad_input("claim either the outcomes, with --lose and --draw, or --grundy");
  }
  if (options.draw && !options.lose) {
    throw bad_input("--draw needs --lose; write --lose 0 if the player to move never loses");
  }
  if (options.value == (options.grundy ? "outcome" : "grundy") &&
      (options.grundy || options.lose)) {
    throw bad_input("--value {} does not fit a claim made with {}", options.value,
                    options.grundy ? "--grundy" : "--lose");
  }
  discover::Task task{.subject = load_subject(options.game, options.words, budget)};
  if (options.grundy || options.value == "grundy") task.value = check::Value::grundy;
  const auto parse = [&](const std::optional<std::string>& text, const char* option) {
    return text ? task.subject->parse(*text, option) : nullptr;
  };
  if (options.lose || options.grundy) {
    task.claim = {parse(options.lose, "--lose"), parse(options.draw, "--draw"),
                  parse(options.grundy, "--grundy")};
  }
  return task;
}

void print_json(const discover::Report& report, const check::Subject& subject) {
  nlohmann::ordered_json json{{"status", to_string(report.status)}};
  if (!report.method.empty()) json["method"] = report.method;
  json["statement"] = report.statement;
  for (std::size_t i = 0; report.counterexample && i < report.counterexample->size(); ++i) {
    json["counterexample"][subject.names()[i]] = (*report.counterexample)[i].to_string();
  }
  if (!report.region.empty()) json["region"] = report.region;
  if (!report.note.empty()) json["note"] = report.note;
  print_output("{}\n", json.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace));
}

void print_text(const discover::Report& report, const check::Subject& subject) {
  if (report.status == Status::proved) {
    print_output("proved for {} ({})\n", scope_of(subject), report.method);
  } else if (report.status == Status::checked) {
    print_output("checked for {}, and not proved\n", report.region);
  } else {
    print_output("{}\n", to_string(report.status));
  }
  print_output("{}\n", report.statement);
  flush_output();
  if (!report.note.empty()) print_remark(report.note);
}

void write_files(const ProveOptions& options, const proof::Proof* proof, Budget budget) {
  if (proof == nullptr) {
    for (const auto& path : {options.certificate, options.dot}) {
      say_not_written(path, "there is no proof");
    }
    return options.opinions.excuse("there is no proof");
  }
  const check::Certificate& certificate = proof->checked().certificate();
  Files files;
  if (options.certificate) {
    files.emplace_back(*options.certificate,
                       proof::write_certificate(proof->subject(), certificate));
  }
  if (const auto dot = options.dot ? present::to_dot(proof->checked()) : std::nullopt) {
    files.emplace_back(*options.dot, *dot);
  } else {
    say_not_written(options.dot, "there is no automaton in this proof");
  }
  options.opinions.write(options.game, proof->subject(), certificate, std::move(files), budget);
}

Exit run(const ProveOptions& options) {
  options.opinions.check(options.game, {options.certificate, options.dot});
  options.threads.require_valid();
  Budget budget = options.limits.start();
  const discover::Task task = read_task(options, budget);
  const discover::Report report = discover::prove(task, budget);
  clear_progress();
  (options.format == "json" ? print_json : print_text)(report, *task.subject);
  flush_output();
  write_files(options, report.proof.get(), budget.without_deadline());
  return report.status == Status::proved    ? Exit::answered
         : report.status == Status::refuted ? Exit::wrong
                                            : Exit::no_answer;
}

}  // namespace

void add_prove(Command& program) {
  Command command = program.subcommand("prove", "Find the formula and prove it, or test yours");
  const auto options = std::make_shared<ProveOptions>();
  command.required_word("GAME", options->game, "A .game file, or a name from 'whowins games'");
  command.words("PARAMS", options->words, "NAME=VALUE; parameters left out stay symbolic");
  command.choice("--value", {"outcome", "grundy"}, options->value, "(default: outcome)");
  command.option("--lose", "EXPR", options->lose, "Claim: the player to move loses exactly here");
  command.option("--draw", "EXPR", options->draw, "With --lose: and draws exactly here");
  command.option("--grundy", "EXPR", options->grundy, "Claim: this is the Grundy value");
  command.option("--certificate", "FILE", options->certificate, "Save the proof, for 'verify'");
  command.option("--dot", "FILE", options->dot, "Save the proof's automaton, for Graphviz");
  options->opinions.declare(command);
  command.choice("--format", {"text", "json"}, options->format, "(default: text)");
  options->threads.declare(command);
  options->limits.declare(command);
  command.examples(
      "  whowins prove cow-checkers\n"
      "  whowins prove stones --certificate stones.json\n"
      "  whowins prove kayles --value grundy\n"
      "  whowins prove take-away K=3 --lose 'n % 4 == 0'");
  command.on_run([options] { return run(*options); });
}

}  // namespace whowins::cli
