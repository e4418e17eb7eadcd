#include <sys/ioctl.h>
#include <unistd.h>

#include <charconv>
#include <cstdlib>
#include <memory>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/setup.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "files/output_files.hpp"
#include "plot/drawing.hpp"

namespace whowins::cli {
namespace {

struct PlotOptions : Setup {
  std::string value = "outcome";
  std::optional<std::string> output;
  std::optional<std::string> size;
};

plot::Size parse_dimensions(const std::string& text) {
  constexpr int least = 16;
  constexpr int most = 4000;
  plot::Size size{};
  const char* end = text.data() + text.size();
  const char* next = std::from_chars(text.data(), end, size.width).ptr;
  if (*next == 'x') next = std::from_chars(next + 1, end, size.height).ptr;
  if (next != end || std::min(size.width, size.height) < least ||
      std::max(size.width, size.height) > most) {
    throw bad_input("--size takes WIDTHxHEIGHT, each from {} to {}, not {}", least, most,
                    quote(text));
  }
  return size;
}

plot::Size size_for(const PlotOptions& options) {
  if (options.size) return parse_dimensions(*options.size);
  if (options.output) return {800, 800};
  winsize window{};
  ioctl(STDOUT_FILENO, TIOCGWINSZ, &window);
  return window.ws_col > 0 ? plot::Size{window.ws_col, window.ws_row} : plot::Size{80, 50};
}

bool wants_colour() {
  const auto setting = [](const char* name) {
    const char* value = std::getenv(name);
    return std::string_view(value != nullptr ? value : "");
  };
  return isatty(STDOUT_FILENO) != 0 && setting("NO_COLOR").empty() && setting("TERM") != "dumb";
}

Exit run(const PlotOptions& options) {
  if (options.output && !options.output->ends_with(".png") && !options.output->ends_with(".PNG")) {
    throw bad_input("-o takes a name that ends in .png, not {}", quote(*options.output));
  }
  check_outputs(options.game, {options.output});
  const SolverOptions settings = options.start();
  Solver solver(Game::load_within(settings.limits, options.game), settings);
  const plot::Size size = size_for(options);
  const Ranges ranges = Ranges::parse(solver.game(), options.words, settings.limits);
  print_warnings(ranges.warnings(settings.limits));

  const plot::Room room =
      options.output ? plot::room_in_png(size) : plot::room_in_text(size, ranges);
  const plot::Chart chart = plot::make_chart(solver, ranges, value_named(options.value), room);
  clear_progress();
  if (options.output) {
    replace_file(*options.output, plot::to_png(chart, size));
  } else {
    write_output(plot::to_text(chart, size, wants_colour()));
  }
  if (!chart.shows(plot::Kind::unknown)) return Exit::answered;
  throw over_limit("some positions are unknown: {}", chart.shortfall);
}

}  // namespace

void add_plot(Command& program) {
  Command command = program.subcommand("plot", "Draw the results over one or two ranges");
  const auto options = std::make_shared<PlotOptions>();
  options->declare_game(command);
  command.words("RANGES", options->words, "NAME=FIRST..LAST or NAME=VALUE");
  command.choice("--value", {"outcome", "turns", "grundy", "score"}, options->value,
                 "(default: outcome)");
  command.option("-o,--output", "FILE", options->output, "Write a PNG picture, and not text");
  command.option("--size", "WxH", options->size,
                 "In characters (default: the window), or pixels (default: 800x800)");
  options->declare_engine(command);
  command.examples(
      "  whowins plot cow-checkers x=0..30 y=0..15\n"
      "  whowins plot cow-checkers x=0..1e6 y=0..1e6 -o rays.png\n"
      "  whowins plot kayles n=0..200 --value grundy");
  command.on_run([options] { return run(*options); });
}

}  // namespace whowins::cli
