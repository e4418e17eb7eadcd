#pragma once

#include <limits>
#include <optional>
#include <stdexcept>

#include "core/budget.hpp"

namespace whowins::plan {

/// Why a method does not fit the job, for `--explain`. It is no failure: there are others.
class Declined : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Rough bounds on the steps that some work still needs.
struct Forecast {
  double least = 0;
  /// Infinite for a gamble, whose end nobody can foresee.
  double most = std::numeric_limits<double>::infinity();

  static Forecast exactly(double steps) { return {steps, steps}; }
};

/// A method at work on one job.
class Trial {
 public:
  enum class State : std::uint8_t {
    paused,
    done,
    /// It can do no more, and has an answer with gaps. That counts only if nobody does better.
    partly_done,
  };
  enum class Pauses : std::uint8_t {
    always,
    /// It may stall in one piece of work. If that holds others up, it is started afresh later.
    mostly,
    /// The others take their turns from inside its ticks.
    never,
  };

  virtual ~Trial() = default;
  /// Goes on from where it stopped, and pauses soon after its budget's turn is over. It may throw
  /// `Declined`, or an `Error` at a limit, and is then not called again. It must let exceptions of
  /// unknown types pass.
  virtual State advance() = 0;
  [[nodiscard]] virtual Forecast forecast() const { return {}; }
  [[nodiscard]] virtual Pauses pauses() const { return Pauses::mostly; }
  /// Called last, when a limit has stopped it or its plan. Says what answer it has, if any.
  virtual std::optional<State> salvage(const Error& /*limit*/) { return std::nullopt; }
};

}  // namespace whowins::plan
