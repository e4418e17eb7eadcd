#pragma once

#include <sstream>

#include "support/messages.hpp"
#include "support/program.hpp"

namespace whowins::test {

inline std::vector<std::string> split_at(char separator, const std::string& text) {
  std::vector<std::string> pieces;
  std::istringstream stream(text);
  for (std::string piece; std::getline(stream, piece, separator);) pieces.push_back(piece);
  return pieces;
}

/// Runs `whowins` with the words of `line`.
inline Finished ask(const std::string& line, std::string_view input = "") {
  return run_whowins(split_at(' ', line), input);
}

/// The same for a game of our own, which `line` calls GAME.
inline Finished ask_about(std::string_view rules, const std::string& line,
                          std::string_view input = "") {
  const Scratch scratch;
  std::vector<std::string> words = split_at(' ', line);
  words.at(1) = scratch.write("my.game", rules);
  return run_whowins(words, input);
}

/// The output of a run that answered, and otherwise what went wrong.
inline std::string output_of(const Finished& run) {
  return run.exit == 0 ? run.out : "exit " + std::to_string(run.exit) + ": " + run.err;
}

inline std::string answer_to(const std::string& line, std::string_view input = "") {
  return output_of(ask(line, input));
}

/// Whether the run printed no result, and ended with `exit` and a message that has `cause`.
inline testing::AssertionResult fails(const Finished& run, int exit, std::string_view cause) {
  if (run.exit == exit && run.out.empty()) return has(run.err, cause);
  return testing::AssertionFailure() << "exit " << run.exit << ":\n" << run.out << run.err;
}

/// Nothing is proved of these rules, and no search of them ends.
constexpr const char* endless_loop =
    "position n\nmove (n - 1) for k in 1..10**18 if popcount(k*k) == 200";
/// The heap 0 is lost, 1 is won, and from the others it grows for ever.
constexpr const char* growing_heap = "position n\nmove (0) if n == 1\nmove (n + isqrt(n)) if n > 0";

}  // namespace whowins::test
