#include <fmt/format.h>

#include <memory>
#include <set>
#include <sstream>

#include "cli/commands.hpp"
#include "cli/limits.hpp"
#include "cli/output.hpp"
#include "cli/replies.hpp"
#include "core/text.hpp"
#include "rules/catalogue.hpp"
#include "rules/print.hpp"
#include "solve/batch_file.hpp"
#include "solve/explain.hpp"

namespace whowins::cli {
namespace {

/// An explanation is wanted most when the search has used up its time.
constexpr double seconds_to_explain = 5;

struct SolveOptions {
  std::string game;
  std::vector<std::string> words;
  bool is_sum = false;
  search::Needs needs;
  std::string format = "text";
  std::optional<std::string> batch;
  bool explain = false;
  EngineOptions engine;
  LimitOptions limits;
};

solve::Batch read_queries(const SolveOptions& options, const rules::Rules& rules, Budget& budget) {
  if (!options.batch)
    return {.queries = {solve::parse_query(rules, options.words, options.is_sum, budget)}};
  const std::string source = *options.batch == "-" ? "standard input" : *options.batch;
  const std::string text = read_file(*options.batch, solve::max_batch_bytes, budget);
  solve::Batch batch =
      solve::parse_batch(rules, text, source, options.words, options.is_sum, budget);
  clear_progress();
  for (const std::string& note : batch.notes)
    print_remark(fmt::format("{}: note: {}", source, note));
  return batch;
}

void explain(void (*print_line)(std::string_view), const rules::Rules& rules,
             const solve::Query& query, const solve::Method& method, const search::Needs& needs,
             bool with_rules, Budget& budget) {
  if (with_rules) {
    print_line("rules as read:");
    std::istringstream text(rules::to_text(rules));
    for (std::string line; std::getline(text, line);) print_line("  " + line);
  }
  for (const Position& part : query.game) {
    for (const std::string& line : solve::explain_position(rules, part, budget)) {
      print_line(line);
    }
  }
  print_line("engine: " + (method.engine.empty() ? "none finished" : method.engine));
  const std::vector<std::string> reasons =
      method.engine.empty()
          ? search::reasons_for(rules, {.games = {query.game}, .needs = needs}, budget)
          : method.reasons;
  for (const std::string& reason : reasons) print_line("  " + reason);
}

void print_result(std::string_view line) { print_output("{}\n", line); }

Exit run(const SolveOptions& options) {
  Budget budget = options.limits.start();
  const rules::Rules rules = rules::load_rules(options.game, budget);
  const solve::Batch batch = read_queries(options, rules, budget);
  const std::vector<solve::Query>& queries = batch.queries;
  if (queries.empty()) return Exit::answered;
  print_warnings(
      solve::warnings_for(rules, solve::arguments_of(queries[0], batch.arguments), budget));

  search::Needs needs = options.needs;
  needs.move = true;
  if (options.format == "winner") needs = {};
  solve::Solver solver(rules, options.engine.engine(), options.engine.threads());
  const std::vector<solve::Reply> replies =
      solve::answer(solver, queries, needs, budget, batch.arguments);
  clear_progress();

  std::set<std::string> shortfalls;
  Budget only_ctrl_c = quiet_budget();
  for (std::size_t i = 0; i < queries.size(); ++i) {
    only_ctrl_c.check();
    const solve::Query& query = queries[i];
    const solve::Reply& reply = replies[i];
    print_output("{}\n", options.format == "text" ? reply_as_text(rules, query, reply, needs)
                         : options.format == "json"
                             ? reply_as_json(rules, query, reply, needs)
                             : solve::winner_name(rules, query.player, reply.verdict.outcome));
    if (options.explain) {
      const bool rules_are_new = i == 0 || query.arguments != queries[i - 1].arguments;
      Budget brief = budget.without_deadline().with_seconds(seconds_to_explain);
      explain(options.format == "text" ? print_result : print_remark,
              rules::bind(rules, solve::arguments_of(query, batch.arguments), brief), query,
              *reply.method, needs, rules_are_new, brief);
    }
    if (!reply.is_complete(needs) && shortfalls.insert(reply.method->shortfall).second) {
      flush_output();
      print_remark(fmt::format(
          "whowins: {}{}", query.line == 0 ? "" : fmt::format("line {} of the batch: ", query.line),
          reply.method->shortfall));
    }
  }
  return shortfalls.empty() ? Exit::answered : Exit::no_answer;
}

}  // namespace

void add_solve(Command& program) {
  Command command = program.subcommand("solve", "Tell who wins from a position, and how");
  const auto options = std::make_shared<SolveOptions>();
  command.required_word("GAME", options->game, "A .game file, or a name from 'whowins games'");
  command.words("QUERY", options->words,
                "Coordinates, NAME=VALUE, and + between the parts of a sum");
  command.flag("--sum", options->is_sum, "The numbers are the parts of a sum");
  command.flag("--turns", options->needs.turns, "Also give the length of the game");
  command.flag("--grundy", options->needs.grundy, "Also give the Grundy value");
  command.flag("--all-moves", options->needs.all_moves, "Also give every winning move");
  command.choice("--format", {"text", "winner", "json"}, options->format, "(default: text)");
  command.option("--batch", "FILE", options->batch, "One query a line; - is standard input");
  command.flag("--explain", options->explain, "Show the rules as read, first moves and the engine");
  options->engine.declare(command);
  options->limits.declare(command);
  command.examples(
      "  whowins solve cow-checkers 4 6\n"
      "  whowins solve stones N=5 K=2 L=3 M=5 --turns\n"
      "  whowins solve nim --sum 3 5 7 --all-moves\n"
      "  whowins solve mine.game --batch cases.txt --format winner");
  command.on_run([options] { return run(*options); });
}

}  // namespace whowins::cli
