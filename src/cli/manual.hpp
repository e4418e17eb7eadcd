#pragma once

#include <string>
#include <vector>

/// The man page and shell completion, both made from what the commands declare.
namespace whowins::cli {

struct Argument {
  /// "-o" and "--output"; none for a word that goes by its place.
  std::vector<std::string> flags;
  /// "FILE", "GAME"; empty for a switch, and where there are choices.
  std::string placeholder;
  std::vector<std::string> choices;
  std::string help;
  bool repeats = false;
};

struct Description {
  std::string name;
  std::string summary;
  /// What follows the name: "[OPTIONS] GAME [QUERY...]".
  std::string usage;
  std::string examples;
  std::vector<Argument> arguments;
  std::vector<Description> commands;
};

/// In roff.
std::string man_page(const Description& program);

/// For the last of `words`, which follow the program's name. The first line is a pattern for the
/// files to offer, or empty, and each other line is a word. The scripts in completions/ read it.
std::string completions(const Description& program, const std::vector<std::string>& words);

}  // namespace whowins::cli
