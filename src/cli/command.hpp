#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace whowins::cli {

enum class Exit { answered = 0, wrong = 1, bad_input = 2, no_answer = 3, interrupted = 130 };

/// A command and its arguments. A thin face on CLI11, which is too slow to compile in each
/// command's file. The variables given to it must live until the command has run.
class Command {
 public:
  Command subcommand(const std::string& name, const std::string& summary);
  /// Text shown under the options in `--help`.
  void examples(const std::string& text);

  void required_word(const std::string& name, std::string& value, const std::string& help);
  void optional_word(const std::string& name, std::optional<std::string>& value,
                     const std::string& help);
  void words(const std::string& name, std::vector<std::string>& values, const std::string& help);
  /// All that follows `--`, whatever it looks like.
  void program_after_dashes(std::vector<std::string>& words, const std::string& help);
  void flag(const std::string& name, bool& value, const std::string& help);
  /// An option with one value, which `--help` calls `placeholder`.
  void option(const std::string& name, const std::string& placeholder,
              std::optional<std::string>& value, const std::string& help);
  /// An option with one of a few values. What `value` holds beforehand is the default.
  void choice(const std::string& name, const std::vector<std::string>& choices, std::string& value,
              const std::string& help);

  /// What to do when this command is the one named.
  void on_run(std::function<Exit()> action);

  /// Declares the commands with `declare`, reads the arguments and runs the one that they name.
  /// `--manual` and `--complete WORD...` are not for people: see manual.hpp.
  static Exit run(int argc, char** argv, const std::function<void(Command&)>& declare);

 private:
  struct Shared;
  Command(CLI::App& app, Shared& shared) : app_(&app), shared_(&shared) {}

  CLI::App* app_;
  Shared* shared_;
};

}  // namespace whowins::cli
