#include <memory>

#include "cli/commands.hpp"
#include "cli/limits.hpp"
#include "cli/output.hpp"
#include "cli/table_formats.hpp"
#include "core/error.hpp"
#include "rules/catalogue.hpp"
#include "solve/explain.hpp"

namespace whowins::cli {
namespace {

struct TableOptions {
  std::string game;
  std::vector<std::string> words;
  std::string value = "outcome";
  std::string format;
  std::string only;
  solve::TableRequest request;
  EngineOptions engine;
  LimitOptions limits;
};

solve::TableRequest request_of(const TableOptions& options) {
  solve::TableRequest request = options.request;
  if (request.count && request.total) throw bad_input("give --count or --total, not both");
  request.value = solve::value_named(options.value);
  for (const Outcome outcome : {Outcome::win, Outcome::lose, Outcome::draw}) {
    if (options.only == to_string(outcome)) request.only = outcome;
  }
  request.lists_doubtful = options.format == "bfile";
  return request;
}

auto choose_printer(const std::string& format, const solve::Ranges& ranges,
                    const solve::TableRequest& request) {
  constexpr std::int64_t largest_grid = 100'000'000;
  const std::size_t axes = ranges.axes.size();
  if (format == "bfile") {
    if (axes != 1 && axes != 2)
      throw bad_input("a b-file needs one or two ranges, and there are {}", axes);
    return print_bfile;
  }
  const bool suits_a_grid = axes <= 2 && !request.is_filtered();
  if (axes == 0 || !(format.empty() ? suits_a_grid : format == "grid")) return print_csv;
  if (!format.empty() && ranges.cell_count() > largest_grid) {
    throw over_limit("a grid has at most {} cells; narrow the ranges, or use --format csv",
                     largest_grid);
  }
  return print_grid;
}

Exit run(const TableOptions& options) {
  Budget budget = options.limits.start();
  const rules::Rules rules = rules::load_rules(options.game, budget);
  const solve::TableRequest request = request_of(options);
  const solve::Ranges ranges = solve::parse_ranges(rules, options.words, budget);
  const bool lists_rows = !request.count && !request.total;
  const auto print = choose_printer(lists_rows ? options.format : "csv", ranges, request);
  print_warnings(
      solve::warnings_for(rules, ranges.parameter_set(ranges.parameter_set_count() - 1), budget));

  solve::Solver solver(rules, options.engine.engine(), options.engine.threads());
  solve::Table table = solve::make_table(solver, ranges, request, budget);
  clear_progress();
  if (lists_rows) {
    Budget only_ctrl_c = quiet_budget();
    if (print == print_bfile && ranges.axes.size() == 2)
      solve::order_by_antidiagonals(ranges, table.rows);
    print(ranges, request, table, only_ctrl_c);
  } else if (table.unknown_cells == 0) {
    print_output("{}\n", table.sum.to_string());
  }
  if (table.unknown_cells == 0) return Exit::answered;
  throw over_limit("{} {} unknown{}: {}", table.unknown_cells,
                   table.unknown_cells == 1 ? "position is" : "positions are",
                   lists_rows ? "" : ", and the known ones give " + table.sum.to_string(),
                   table.shortfall);
}

}  // namespace

void add_table(Command& program) {
  Command command = program.subcommand("table", "Print or count the results over ranges");
  const auto options = std::make_shared<TableOptions>();
  command.required_word("GAME", options->game, "A .game file, or a name from 'whowins games'");
  command.words("RANGES", options->words, "NAME=FIRST..LAST or NAME=VALUE");
  command.choice("--value", {"outcome", "turns", "grundy"}, options->value, "(default: outcome)");
  command.choice("--format", {"grid", "csv", "bfile"}, options->format,
                 "(default: grid for all cells of one or two ranges, else csv)");
  command.choice("--only", {"win", "lose", "draw"}, options->only, "Keep rows with this outcome");
  command.option("--where", "EXPR", options->request.where, "Keep rows where this holds");
  command.flag("--count", options->request.count, "Print only how many rows there are");
  command.option("--total", "EXPR", options->request.total, "Print only its sum over the rows");
  options->engine.declare(command);
  options->limits.declare(command);
  command.examples(
      "  whowins table cow-checkers x=0..10 y=0..10\n"
      "  whowins table kayles n=0..100 --value grundy --format bfile\n"
      "  whowins table subtract-a-square n=0..1e7 --only lose --count");
  command.on_run([options] { return run(*options); });
}

}  // namespace whowins::cli
