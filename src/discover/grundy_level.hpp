#pragma once

#include "check/automatic_game.hpp"
#include "discover/study.hpp"
#include "proof/proof.hpp"

namespace whowins::discover {

/// The states that have one Grundy value, as a proof gives them.
class GrundyLevel {
 public:
  /// `proof` is of all the Grundy values of `game`, or of the outcomes of its rules
  /// `beside_nim_heap(value)`. Throws `check::Rejected` unless it shows that play always ends.
  GrundyLevel(const rules::Rules& game, const proof::Proof& proof, Integer value, Budget& budget);

  std::string statement(Budget& budget);

  /// A smallest state at which the claimed condition is wrong, or none if it is right everywhere.
  /// Throws `check::NotLinear` if no method can tell.
  std::optional<check::State> first_error_of(const std::string& claim, Budget& budget);

 private:
  void read(const check::LinearSolution& solution, Budget& budget);
  void read(const check::AutomaticSolution& solution, Budget& budget);
  void read(const check::PeriodicTable& table, Budget& budget);
  /// One of the proof's expressions, with the Nim heap at the value, as one of the game's.
  rules::Expr in_game(const rules::Expr& expr);
  [[nodiscard]] bool has_heap() const;

  Study game_;
  const proof::Proof& proof_;
  Integer value_;
  // Each says that the states of the level are the lost ones. There is at least one.
  std::optional<check::Alternatives> formula_;
  std::optional<check::PeriodicTable> table_;
  std::optional<check::AutomaticSolution> automaton_;
  std::optional<check::AutomaticGame> automatic_;
};

}  // namespace whowins::discover
