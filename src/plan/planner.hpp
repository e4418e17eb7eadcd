#pragma once

#include <exception>
#include <functional>
#include <limits>
#include <list>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "core/budget.hpp"

namespace whowins::plan {

/// Why a method does not fit the job, for `--explain`. It is no failure: there are others.
class Declined : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Bounds on the steps that some work still needs.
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

  virtual ~Trial() = default;
  /// Goes on from where it stopped, and pauses soon after its budget's turn is over. It may throw
  /// `Declined`, or an `Error` at a limit, and is then not called again.
  virtual State advance() = 0;
  [[nodiscard]] virtual Forecast forecast() const { return {}; }
};

struct Method {
  std::string name;
  /// Looks at the job, and leaves all that is costly to the trial. The budget outlives the trial.
  std::function<std::unique_ptr<Trial>(Budget&)> start;
  /// As a gamble, it may spend this part of what a sure method would need.
  double share = 1;
  /// What it takes to begin. A job that is done in less never meets this method.
  double steps_to_start = 100'000;
};

/// Shares a budget among methods that know nothing of each other, until one has done the job.
/// It is a trial itself, so a plan can be one method of a larger plan.
class Planner : public Trial {
 public:
  /// Of methods that are due together, the earlier goes first. `budget` must outlive this.
  Planner(std::vector<Method> methods, Budget& budget);

  /// If no method has any answer, it throws the error of the first that met a limit, or else
  /// `Declined`.
  State advance() override;
  [[nodiscard]] Forecast forecast() const override;

  /// Once it is done, or partly done.
  [[nodiscard]] Trial& winner() const { return *winner_->trial; }
  [[nodiscard]] const std::string& winner_name() const { return winner_->method.name; }
  /// A line for each method: why it declined, or how far it came.
  [[nodiscard]] std::vector<std::string> log() const;

 private:
  struct Entry {
    enum class Stage : std::uint8_t { waiting, running, crowded_out, over };

    Method method;
    Budget budget;
    std::unique_ptr<Trial> trial{};
    Stage stage = Stage::running;
    std::int64_t charged = 0;  // Of its steps, to the plan's own budget.
    std::string note{};
    std::exception_ptr failure{};
  };

  [[nodiscard]] static double due(const Entry& entry);
  Entry* next();
  void give_turn(Entry& entry);
  void take_turn(Entry& entry);
  void serve_others(Entry& busy);
  void charge(Entry& entry);
  void drop(Entry& entry, std::string note);

  Budget& budget_;
  std::list<Entry> entries_;
  Entry* winner_ = nullptr;
  bool is_done_ = false;
};

}  // namespace whowins::plan
