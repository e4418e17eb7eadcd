#pragma once

#include "infer/formula.hpp"
#include "infer/question.hpp"
#include "rules/bind.hpp"

/// Formulas that are learned from examples and tested on more. None of this is proof.
namespace whowins::infer {

struct Guess {
  enum class Status : std::uint8_t { checked, refuted, unknown };
  Status status = Status::unknown;
  /// Where outcomes were sought, it may be `score`, whose sign they are.
  Result result = Result::outcome;
  /// It is about the inputs of a problem, and uses their names. Otherwise it is about positions.
  bool is_of_problem = false;
  Formula formula{};
  /// If it is not empty, the formula is only for the positions that meet this condition, from which
  /// no move was seen to lead to others.
  std::string promise{};

  std::string statement{};
  /// What was tried: "4000 positions, with lists of up to 9 items and numbers up to 36".
  std::string region{};
  std::string note{};
  /// Where `checked`: all that were tried.
  std::vector<Example> examples{};
  /// Where `refuted`: the symbolic parameters, and then the position.
  std::vector<std::pair<rules::Declaration, Datum>> counterexample{};
  std::vector<std::string> log{};

  [[nodiscard]] bool is_checked() const { return status == Status::checked; }
};

/// The later guess, with the logs of both.
Guess after(const Guess& earlier, Guess later);

// Each takes some seconds of steps at most, and says `unknown` at a limit. Parameters that have no
// argument stay symbolic, but a list takes its default.

/// For every position. Throws where the rules fail at most of those that are tried.
Guess guess_game(const rules::Rules& unbound, const rules::Arguments& arguments, Result result,
                 Budget& budget);

/// For every input of a problem. It throws in the same way.
Guess guess_problem(const rules::Rules& rules, const Question& question, Budget& budget);

/// Tests a claim about every position as a guess would be. Throws if it cannot be read, or fails.
Guess test_claim(const rules::Rules& unbound, const rules::Arguments& arguments, Result result,
                 const Formula& claim, Budget& budget);

}  // namespace whowins::infer
