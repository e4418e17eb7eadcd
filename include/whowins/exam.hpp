#pragma once

#include <gmpxx.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "whowins/outcome.hpp"

namespace whowins {

struct ExamOptions {
  /// A program's input, with `\n` and with expressions in braces: `{x+1} {y+1}\n1\n{x} {y}`.
  std::string input{};
  /// Keep only the cases where this holds.
  std::optional<std::string> where{};
  /// Whether a game may start where one of its endings holds.
  bool keeps_ended = false;
  /// For a win, a loss and a draw of the player to move. By default, who wins.
  std::optional<std::array<std::string, 3>> answers{};
  std::size_t count = 500;  ///< From 1 to `most_cases`.
  std::uint64_t seed = 1;

  static constexpr std::size_t most_cases = 100'000;
};

/// Small and hard cases for testing someone's program. It is a part of the `Solver` that made it:
/// it keeps that alive, and its calls have that solver's limits.
class Exam {
 public:
  /// That of a problem is a whole input with all its output, and has no outcome or values.
  struct Case {
    std::string input;
    std::string answer;
    Outcome outcome = Outcome::unknown;  ///< For the player to move.
    /// The parameters that vary, the position, and who is to move if the rules ask.
    std::vector<mpz_class> values{};
  };

  /// At least one, smallest first, and all different.
  [[nodiscard]] const std::vector<Case>& cases() const;
  /// Where and why the cases fall short of the ranges; empty if they do not.
  [[nodiscard]] const std::string& shortfall() const;
  /// For a problem, how large its inputs get, in a line.
  [[nodiscard]] const std::string& reach() const;
  /// Every answer that a program may give. They are empty for a problem.
  [[nodiscard]] std::array<std::string, 3> answers() const;

  // These take a case that this exam has made.

  /// Whether a program's output is right: word by word, or for a `method` as JSON.
  [[nodiscard]] bool accepts(const Case& about, std::string_view output) const;
  /// The smallest case that it finds, from `failed` down, of which `fails` holds. That is the last
  /// for which it held, or else `failed`. For a problem it asks at most 2,000 times.
  Case shrink(const Case& failed, const std::function<bool(const Case&)>& fails);
  /// New cases that are smaller than one that a program failed, many of them like it. None if the
  /// first cases already hold all of those. It takes some seconds at most.
  std::vector<Case> cases_below(const Case& failed);
  /// "K=2 n=5".
  std::string describe(const Case& about);
  /// Who wins and by which move, in a sentence. For a problem, just its output.
  std::string explain(const Case& about);

 private:
  friend class Solver;
  class Maker;
  explicit Exam(std::shared_ptr<Maker> maker) : maker_(std::move(maker)) {}

  std::shared_ptr<Maker> maker_;
};

}  // namespace whowins
