#pragma once

#include <variant>

#include "check/automatic_game.hpp"
#include "check/certificate.hpp"
#include "check/linear_check.hpp"
#include "check/period_conditions.hpp"

namespace whowins::check {

/// A certificate that has passed the checker: nothing else can make one.
class Checked {
 public:
  /// What each method's `check_solution` has read, kept for answering questions.
  using Workings = std::variant<LinearSets, AutomaticGame, MovesByParts>;

  /// The check. It reads the rules for itself, and searches for nothing. Throws `Rejected`, which
  /// is a `BadWitness` only where the solution may be true all the same, or `Error` at a limit.
  Checked(SharedSubject subject, Certificate certificate, Budget& budget);

  [[nodiscard]] Subject& subject() const { return *subject_; }
  [[nodiscard]] const Certificate& certificate() const { return certificate_; }
  [[nodiscard]] const LinearGame& game() const { return game_; }
  [[nodiscard]] const Workings& workings() const { return workings_; }

 private:
  SharedSubject subject_;
  Certificate certificate_;
  LinearGame game_;
  Workings workings_;
};

}  // namespace whowins::check
