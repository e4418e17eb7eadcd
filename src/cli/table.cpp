#include <memory>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/setup.hpp"
#include "cli/table_formats.hpp"
#include "core/error.hpp"

namespace whowins::cli {
namespace {

struct TableFlags : Setup {
  std::string value = "outcome";
  std::string format;
  std::string only;
  std::optional<std::string> parts;
  std::optional<std::string> modulus;
  TableOptions request;
};

/// It is written as any other number is, such as `1e9+7`: the position of a game with no rules.
mpz_class number_given(std::string_view option, const std::string& text, const Limits& limits) try {
  const Game one_number = Game::parse("position number in ..");
  return Query::parse(one_number, {"number=" + text}, false, limits).position.at(0).at(0);
} catch (const Error& error) {
  throw Error(error.kind(), fmt::format("{}: {}", option, error.what()));
}

TableOptions request_of(const TableFlags& options, const Limits& limits) {
  TableOptions request = options.request;
  if (request.count && request.total) throw bad_input("give --count or --total, not both");
  request.value = value_named(options.value);
  for (const Outcome outcome : {Outcome::win, Outcome::lose, Outcome::draw}) {
    if (options.only == to_string(outcome)) request.only = outcome;
  }
  if (options.parts) request.parts = number_given("--parts", *options.parts, limits);
  if (options.modulus) request.modulus = number_given("--mod", *options.modulus, limits);
  request.lists_doubtful = options.format == "bfile";
  return request;
}

auto choose_printer(const std::string& format, const Ranges& ranges, const TableOptions& request) {
  constexpr std::int64_t largest_grid = 100'000'000;
  const std::size_t axes = ranges.axes().size();
  if (format == "bfile") {
    if (axes != 1 && axes != 2)
      throw bad_input("a b-file needs one or two ranges, and there are {}", axes);
    return print_bfile;
  }
  const bool suits_a_grid = axes <= 2 && !is_filtered(request);
  if (axes == 0 || !(format.empty() ? suits_a_grid : format == "grid")) return print_csv;
  if (!format.empty() && ranges.size() > largest_grid) {
    throw over_limit("a grid has at most {} cells; narrow the ranges, or use --format csv",
                     largest_grid);
  }
  return print_grid;
}

Exit run(const TableFlags& options) {
  const SolverOptions settings = options.start();
  Solver solver(Game::load_within(settings.limits, options.game), settings);
  const TableOptions request = request_of(options, settings.limits);
  const Ranges ranges = Ranges::parse(solver.game(), options.words, settings.limits);
  const bool lists_rows = !request.count && !request.total && !request.parts;
  const auto print = choose_printer(lists_rows ? options.format : "csv", ranges, request);
  print_warnings(ranges.warnings(settings.limits));

  Table table = solver.table(ranges, request);
  clear_progress();
  if (lists_rows) {
    Budget only_ctrl_c(quiet_limits());
    if (print == print_bfile && ranges.axes().size() == 2) {
      const std::size_t all = table.rows.size();
      order_by_antidiagonals(ranges, table.rows);
      if (is_filtered(request) && table.rows.size() < all) {
        print_warnings(
            {fmt::format("whowins: note: {} of the {} rows lie past the last whole antidiagonal, "
                         "and are left out",
                         all - table.rows.size(), all)});
      }
    }
    print(ranges, request, table, only_ctrl_c);
  } else if (table.unknown_cells == 0) {
    print_output("{}\n", table.sum.get_str());
  }
  if (table.unknown_cells == 0) return Exit::answered;
  throw over_limit("{} {} unknown{}: {}", table.unknown_cells,
                   table.unknown_cells == 1 ? "position is" : "positions are",
                   lists_rows ? "" : ", and the known ones give " + table.sum.get_str(),
                   table.shortfall);
}

}  // namespace

void add_table(Command& program) {
  Command command = program.subcommand("table", "Print or count the results over ranges");
  const auto options = std::make_shared<TableFlags>();
  options->declare_game(command);
  command.words("RANGES", options->words, "NAME=FIRST..LAST or NAME=VALUE");
  command.choice("--value", {"outcome", "turns", "grundy", "score"}, options->value,
                 "(default: outcome)");
  command.choice("--format", {"grid", "csv", "bfile"}, options->format,
                 "(default: grid for all cells of one or two ranges, else csv)");
  command.choice("--only", {"win", "lose", "draw"}, options->only, "Keep rows with this outcome");
  command.option("--where", "EXPR", options->request.where, "Keep rows where this holds");
  command.flag("--count", options->request.count, "Print only how many rows there are");
  command.option("--total", "EXPR", options->request.total, "Print only its sum over the rows");
  command.option("--parts", "K", options->parts, "Count the sums of K rows, played side by side");
  command.flag("--unordered", options->request.unordered, "Count those sums as multisets");
  command.option("--mod", "M", options->modulus, "Print the count or the total modulo M");
  options->declare_engine(command);
  command.examples(
      "  whowins table cow-checkers x=0..10 y=0..10\n"
      "  whowins table kayles n=0..100 --value grundy --format bfile\n"
      "  whowins table subtract-a-square n=0..1e7 --only lose --count\n"
      "  whowins table kayles n=1..1e18 --parts 1e9 --only lose --mod 1e9+7");
  command.on_run([options] { return run(*options); });
}

}  // namespace whowins::cli
