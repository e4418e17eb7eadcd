#pragma once

#include <exception>
#include <functional>
#include <list>
#include <memory>
#include <string>
#include <vector>

#include "plan/trial.hpp"

namespace whowins::plan {

struct Method {
  std::string name;
  /// Looks at the job, and leaves all that is costly to the trial. The budget lasts as long as the
  /// planner. It is called again if a trial had to be thrown away.
  std::function<std::unique_ptr<Trial>(Budget&)> start;
  /// As a gamble, it may spend this part of what a sure method would need.
  double share = 1;
  /// What it takes to begin. A job that is done in less never meets this method.
  double steps_to_start = 100'000;
  /// Once an earlier method has found the job too large, it stops when the methods so limited have
  /// spent this much between them.
  std::int64_t last_chance = Budget::no_limit;
};

/// Shares a budget among methods that know nothing of each other, until one has done the job.
/// It is a trial itself, so a plan can be one method of a larger plan.
class Planner : public Trial {
 public:
  /// Earlier methods go first when due together, and when memory is short. `budget` must outlive
  /// this.
  Planner(std::vector<Method> methods, Budget& budget);
  Planner(const Planner&) = delete;
  Planner& operator=(const Planner&) = delete;

  /// If no method has any answer, it throws what ended its own budget, or else the error of the
  /// first method that met a limit, or else `Declined`.
  State advance() override;
  /// Advances to the end.
  State run() {
    State state = State::paused;
    while (state == State::paused) state = advance();
    return state;
  }
  [[nodiscard]] Forecast forecast() const override;
  [[nodiscard]] Pauses pauses() const override { return Pauses::always; }
  std::optional<State> salvage(const Error& limit) override;

  /// Once it is done, or partly done.
  [[nodiscard]] Trial& winner() const { return *winner_->trial; }
  [[nodiscard]] const std::string& winner_name() const { return winner_->method.name; }
  /// A line for each method that was looked at: why it declined, or how far it came.
  [[nodiscard]] std::vector<std::string> log() const;

 private:
  enum class Stage : std::uint8_t { waiting, running, crowded_out, over };
  struct Entry {
    Method method;
    Budget budget;
    std::unique_ptr<Trial> trial{};
    Stage stage = Stage::waiting;
    std::int64_t turn_start = 0;
    std::int64_t charged = 0;  // Of its steps, to the plan's own budget.
    std::int64_t last_step = Budget::no_limit;
    bool was_crowded = false;
    std::string note{};
    std::exception_ptr failure{};

    [[nodiscard]] Forecast forecast() const;
    [[nodiscard]] double due() const;
    [[nodiscard]] bool has_pauses(Pauses kind) const;
  };

  [[nodiscard]] bool has_had_its_chance(const Entry& entry) const;
  Entry* next(bool must_pause);
  void give_turn(Entry& entry);
  void take_turn(Entry& entry);
  void on_overrun(Entry& busy);
  void charge(Entry& entry);
  void record(Entry& entry, State state);
  void meet_limit(Entry& entry, const Error& limit, bool is_memory);
  static void drop(Entry& entry, Stage stage, std::string note);
  State finish();

  Budget& budget_;
  std::uint64_t memory_;  // What was left at the start.
  std::int64_t spent_ = 0;
  std::list<Entry> entries_;
  Entry* winner_ = nullptr;
  bool is_done_ = false;
};

}  // namespace whowins::plan
