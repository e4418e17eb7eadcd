#pragma once

#include <optional>
#include <string>

#include "cli/command.hpp"
#include "core/budget.hpp"
#include "whowins/solver.hpp"

namespace whowins::cli {

/// A positive number of seconds, given to `option`.
double parse_seconds(std::string_view option, const std::string& text);
/// For "outcome", "turns" or "grundy".
Value value_named(std::string_view name);

/// What every command about a game takes.
class Setup {
 public:
  std::string game;
  std::vector<std::string> words;

  void declare_game(Command& command);
  /// `--engine`, and then the limits.
  void declare_engine(Command& command);
  /// `--threads`, `--time` and `--memory`.
  void declare_limits(Command& command);

  /// Starts the clock, turns Ctrl-C into a clean stop, and shows progress on a terminal.
  [[nodiscard]] SolverOptions start() const;
  /// A solver with the parameters that the words give. It prints the rules' warnings, and a note
  /// for each default that a proof will not use.
  [[nodiscard]] Solver start_to_prove() const;
  /// The same for a game that has its values.
  static Solver to_prove(Game rules, const SolverOptions& options);

 private:
  std::string engine_ = "auto";
  std::optional<std::string> threads_;
  std::optional<std::string> time_;
  std::optional<std::string> memory_;
};

/// For what follows the work that `--time` is about.
Limits without_time(Limits limits);
/// For printing results and the like: a stop on Ctrl-C, with no limit and no progress bar.
Limits quiet_limits();

/// Wipes the progress bar, if one is showing. Call it before printing.
void clear_progress();

/// Prints each on standard error.
void print_warnings(const std::vector<std::string>& warnings);

}  // namespace whowins::cli
