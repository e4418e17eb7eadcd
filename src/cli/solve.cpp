#include <fmt/format.h>

#include <memory>
#include <set>
#include <sstream>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/replies.hpp"
#include "cli/setup.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace whowins::cli {
namespace {

constexpr std::size_t max_batch_bytes = std::size_t{256} << 20;

struct SolveOptions : Setup {
  bool is_sum = false;
  bool with_score = false;
  Wanted wanted;
  std::string format = "text";
  std::optional<std::string> batch;
};

Batch read_queries(const SolveOptions& options, const Game& game, const Limits& limits) {
  if (!options.batch) return {game, {Query::parse(game, options.words, options.is_sum, limits)}};
  const std::string source = *options.batch == "-" ? "standard input" : *options.batch;
  Budget budget(limits);
  const std::string text = read_file(*options.batch, max_batch_bytes, budget);
  Batch batch = Batch::parse(game, text, source, options.words, options.is_sum, limits);
  for (const std::string& note : batch.notes())
    print_warnings({fmt::format("{}: note: {}", source, note)});
  return batch;
}

void explain(void (*print_line)(std::string_view), const Solver& solver, const Query& query,
             const Answer& answer, bool with_rules) {
  if (with_rules) {
    print_line("rules as read:");
    std::istringstream text(
        Game(solver.game()).set_all(query.parameters).rules_as_read(quiet_limits()));
    for (std::string line; std::getline(text, line);) print_line("  " + line);
  }
  for (const std::string& line : solver.explain(query)) print_line(line);
  print_line("engine: " + (answer.engine.empty() ? "none finished" : answer.engine));
  for (const std::string& line : answer.log) print_line("  " + line);
}

void print_result(std::string_view line) {
  clear_progress();
  print_output("{}\n", line);
}

Exit run(const SolveOptions& options) {
  const SolverOptions settings = options.start();
  const Game game = Game::load_within(settings.limits, options.game);
  if (options.with_score && !game.has_scores()) {
    throw bad_input("{} has no scores: nothing in it has a 'gain'", game.name());
  }
  const Batch batch = read_queries(options, game, settings.limits);
  if (batch.size() == 0) return Exit::answered;
  print_warnings(Game(game).set_all(batch[0].parameters).warnings_within(settings.limits));

  const bool is_text = options.format == "text";
  const bool is_bare = options.format == "winner";
  const Wanted wanted = is_bare ? Wanted{.move = false, .log = options.wanted.log} : options.wanted;
  std::set<std::string> shortfalls;
  std::optional<Game::Parameters> explained;
  Solver solver(game, settings);
  solver.solve_each(batch, wanted, [&](const Query& query, const Answer& answer) {
    print_result(is_text   ? answer_as_text(game, query, answer, wanted)
                 : is_bare ? answer.winner
                           : answer_as_json(game, query, answer, options.with_score));
    if (wanted.log) {
      explain(is_text ? print_result : print_remark, solver, query, answer,
              explained != query.parameters);
      explained = query.parameters;
    }
    const bool is_complete = answer.outcome != Outcome::unknown && answer.unknown.empty();
    if (!is_complete && shortfalls.insert(answer.shortfall).second) {
      flush_output();
      print_remark(fmt::format(
          "whowins: {}{}", query.line == 0 ? "" : fmt::format("line {} of the batch: ", query.line),
          answer.shortfall));
    }
  });
  clear_progress();
  return shortfalls.empty() ? Exit::answered : Exit::no_answer;
}

}  // namespace

void add_solve(Command& program) {
  Command command = program.subcommand("solve", "Tell who wins from a position, and how");
  const auto options = std::make_shared<SolveOptions>();
  options->declare_game(command);
  command.words("QUERY", options->words,
                "Coordinates, NAME=VALUE, and + between the parts of a sum");
  command.flag("--sum", options->is_sum, "The numbers are the parts of a sum");
  command.flag("--turns", options->wanted.turns, "Also give the length of the game");
  command.flag("--grundy", options->wanted.grundy, "Also give the Grundy value");
  command.flag("--score", options->with_score, "Also give the score in JSON");
  command.flag("--all-moves", options->wanted.all_moves, "Also give every winning move");
  command.choice("--format", {"text", "winner", "json"}, options->format, "(default: text)");
  command.option("--batch", "FILE", options->batch, "One query a line; - is standard input");
  command.flag("--explain", options->wanted.log,
               "Show the rules as read, first moves and the plan");
  options->declare_engine(command);
  command.examples(
      "  whowins solve cow-checkers 4 6\n"
      "  whowins solve stones N=5 K=2 L=3 M=5 --turns\n"
      "  whowins solve nim --sum 3 5 7 --all-moves\n"
      "  whowins solve mine.game --batch cases.txt --format winner");
  command.on_run([options] { return run(*options); });
}

}  // namespace whowins::cli
