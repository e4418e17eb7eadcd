#include "cli/setup.hpp"

#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <csignal>
#include <cstdio>

#include "cli/output.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace whowins::cli {
namespace {

std::atomic<bool> stop_requested = false;
std::atomic<bool> progress_is_showing = false;

void catch_interrupt() {
  struct sigaction action{};
  action.sa_handler = [](int) { stop_requested = true; };
  action.sa_flags = static_cast<int>(SA_RESETHAND);  // A second Ctrl-C ends the program at once.
  sigaction(SIGINT, &action, nullptr);
}

void show_progress(double seconds, std::uint64_t done, std::uint64_t total) {
  constexpr double worth_showing = 0.5;
  constexpr std::size_t width = 30;
  if (seconds < worth_showing) return;
  std::string state = done == 0 ? "working" : fmt::format("{} steps", done);
  if (total != 0) {
    const double share = std::min(1.0, static_cast<double>(done) / static_cast<double>(total));
    const std::string bar(static_cast<std::size_t>(share * width), '#');
    state = fmt::format("[{:.<{}}] {:.0f}%", bar, width, std::floor(100 * share));
  }
  std::fprintf(stderr, "\r%s, %.0f s\033[K", state.c_str(), seconds);
  progress_is_showing = true;
}

/// A positive number, and the letters after it in lower case.
std::pair<double, std::string> split_unit(const std::string& text) {
  double number = 0;
  const char* end = std::from_chars(text.data(), text.data() + text.size(), number).ptr;
  std::string unit(end, text.data() + text.size());
  for (char& letter : unit)
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return {std::isfinite(number) ? number : 0, unit};
}

std::uint64_t parse_size(const std::string& text) {
  auto [bytes, unit] = split_unit(text);
  if (const std::size_t power = std::string("kmgt").find(unit[0]); power != std::string::npos) {
    bytes *= std::pow(1024.0, static_cast<double>(power + 1));
    unit.erase(0, unit.starts_with(unit.substr(0, 1) + "ib") ? 2 : 1);
  }
  if (bytes < 1 || (!unit.empty() && unit != "b")) {
    throw bad_input("--memory takes a size such as 256M or 4G, not {}", quote(text));
  }
  constexpr double more_than_any_machine = 0x1p50;
  return static_cast<std::uint64_t>(std::min(bytes, more_than_any_machine));
}

unsigned parse_threads(const std::string& text) {
  constexpr double most = 1024;
  const auto [count, unit] = split_unit(text);
  if (count < 1 || count > most || count != std::floor(count) || !unit.empty()) {
    throw bad_input("--threads takes a number from 1 to {:g}, not {}", most, quote(text));
  }
  return static_cast<unsigned>(count);
}

}  // namespace

double parse_seconds(std::string_view option, const std::string& text) {
  const auto [seconds, unit] = split_unit(text);
  if (seconds <= 0 || (!unit.empty() && unit != "s")) {
    throw bad_input("{} takes a positive number of seconds, as in 2.5, not {}", option,
                    quote(text));
  }
  return seconds;
}

Value value_named(std::string_view name) {
  return name == "turns"    ? Value::turns
         : name == "grundy" ? Value::grundy
         : name == "score"  ? Value::score
                            : Value::outcome;
}

void Setup::declare_game(Command& command) {
  command.required_word("GAME", game, "A .game file, or a name from 'whowins games'");
}

void Setup::declare_engine(Command& command) {
  command.choice("--engine", {"auto", "reference", "search", "formula"}, engine_,
                 "The plain search, the fastest search, or a proof (default: auto)");
  declare_limits(command);
}

void Setup::declare_limits(Command& command) {
  command.option("--threads", "N", threads_, "Use at most so many threads (default: all cores)");
  command.option("--time", "SECONDS", time_, "Give up after this long");
  command.option("--memory", "SIZE", memory_, "Use no more memory than this (default: 4G)");
}

SolverOptions Setup::start() const {
  using Clock = std::chrono::steady_clock;
  Limits limits = quiet_limits();
  if (time_) limits.seconds = parse_seconds("--time", *time_);
  if (memory_) limits.memory_bytes = parse_size(*memory_);
  limits.since = Clock::now();
  limits.notice = [](const std::string& text) { print_warnings({"whowins: note: " + text}); };
  limits.progress = [began = *limits.since, has_bar = isatty(STDERR_FILENO) != 0](
                        std::uint64_t done, std::uint64_t total) {
    release_output();
    if (has_bar)
      show_progress(std::chrono::duration<double>(Clock::now() - began).count(), done, total);
  };
  catch_interrupt();
  const Engine engine = engine_ == "reference" ? Engine::reference
                        : engine_ == "search"  ? Engine::search
                        : engine_ == "formula" ? Engine::formula
                                               : Engine::automatic;
  return {engine, threads_ ? parse_threads(*threads_) : 0, limits};
}

Solver Setup::start_to_prove() const {
  const SolverOptions options = start();
  Game rules = Game::load_within(options.limits, game);
  rules.set_all(rules.read_parameters(words, options.limits));
  return to_prove(std::move(rules), options);
}

Solver Setup::to_prove(Game rules, const SolverOptions& options) {
  const std::vector<Game::Declaration> symbolic = rules.symbolic_parameters(options.limits);
  print_warnings(rules.warnings_within(options.limits));
  for (const Game::Declaration& parameter : symbolic) {
    const std::string& value = parameter.default_value;
    if (value.empty()) continue;
    const std::string remedy = value.find_first_not_of("-0123456789") == std::string::npos
                                   ? fmt::format("write {}={} to use it", parameter.name, value)
                                   : fmt::format("give it a value to use {}", value);
    print_warnings({fmt::format("whowins: note: {} stays symbolic in spite of its default; {}",
                                parameter.name, remedy)});
  }
  return Solver(std::move(rules), options);
}

Limits without_time(Limits limits) {
  limits.seconds.reset();
  return limits;
}

Limits quiet_limits() {
  Limits limits;
  limits.stop = &stop_requested;
  return limits;
}

void clear_progress() {
  if (progress_is_showing && progress_is_showing.exchange(false)) std::fputs("\r\033[K", stderr);
}

void print_warnings(const std::vector<std::string>& warnings) {
  clear_progress();
  for (const std::string& warning : warnings) print_remark(warning);
}

}  // namespace whowins::cli
