#pragma once

#include <optional>
#include <string>

#include "cli/command.hpp"
#include "core/budget.hpp"
#include "whowins/engine.hpp"

namespace whowins::cli {

/// A positive number of seconds, given to `option`.
double parse_seconds(std::string_view option, const std::string& text);

/// `--time` and `--memory`, which every command that searches takes.
class LimitOptions {
 public:
  void declare(Command& command);
  /// Starts the clock, turns Ctrl-C into a clean stop, and shows progress on a terminal.
  [[nodiscard]] Budget start() const;

 private:
  std::optional<std::string> time_;
  std::optional<std::string> memory_;
};

/// `--threads`.
class ThreadOptions {
 public:
  void declare(Command& command);
  /// 0 for one on each core.
  [[nodiscard]] unsigned threads() const;
  /// For a command that one thread always serves.
  void require_valid() const { static_cast<void>(threads()); }

 private:
  std::optional<std::string> threads_;
};

/// `--engine` and `--threads`.
class EngineOptions : public ThreadOptions {
 public:
  void declare(Command& command);
  [[nodiscard]] Engine engine() const;

 private:
  std::string engine_ = "auto";
};

/// A budget for printing results: it stops on Ctrl-C, with no limit and no progress bar.
Budget quiet_budget();

/// Wipes the progress bar, if one is showing. Call it before printing.
void clear_progress();

/// Prints each on standard error.
void print_warnings(const std::vector<std::string>& warnings);

}  // namespace whowins::cli
