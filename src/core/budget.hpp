#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "whowins/error.hpp"
#include "whowins/limits.hpp"

namespace whowins {

/// The time that the user allowed has passed.
class OutOfTime : public Error {
 public:
  explicit OutOfTime(const std::string& message) : Error(Kind::limit, message) {}
};

/// An allowance of steps is spent. Whoever set it may go on with other work.
class OutOfSteps : public Error {
 public:
  explicit OutOfSteps(const std::string& message) : Error(Kind::limit, message) {}
};

class OutOfMemory : public Error {
 public:
  explicit OutOfMemory(const std::string& message) : Error(Kind::limit, message) {}
};

/// Numbers are too large, or positions too many, for a method however much memory it has.
class TooLarge : public Error {
 public:
  explicit TooLarge(const std::string& message) : Error(Kind::limit, message) {}
};

/// A job would fit in the memory alone, but not beside the others now running. This is no `Error`:
/// `run_jobs` runs it again alone, so results do not depend on the number of threads.
class Crowded : public std::exception {};

/// What is left of a call's `Limits`. Long loops `tick` it, and it throws when they must stop.
/// Work is counted in steps, so that it goes the same way on any machine: the clock only ends it.
/// Copies share the count, the memory account and the stop flag, and are for one thread.
class Budget {
 public:
  /// On an ordinary processor. Each loop's ticks are weighted to come near this.
  static constexpr std::int64_t steps_in_a_second = 400'000'000;
  /// How long open-ended work may last when the user set no time.
  static constexpr std::int64_t patience = 10 * steps_in_a_second;
  static constexpr std::int64_t no_limit = std::numeric_limits<std::int64_t>::max() / 2;

  using Notice = std::function<void(const std::string&)>;

  explicit Budget(const Limits& limits = {});

  /// Cheap enough for inner loops.
  void tick(std::int64_t steps = 1) {
    meter_->steps += steps;
    if (meter_->steps > next_check_) check();
  }
  /// Counts steps of work that is already done, and so never throws.
  void add_steps(std::int64_t steps) { meter_->steps += steps; }
  /// Throws now if the steps or the time are up, or the user has asked to stop.
  void check();
  /// Whether the time is up or the user has asked to stop. Safe from any thread.
  [[nodiscard]] bool must_stop() const;
  /// Announces work whose size is known, so that a budget with fewer steps stops at once.
  void expect(double steps) const;

  /// A copy for work that might never end: it keeps the user's time, or else gets so many steps.
  [[nodiscard]] Budget open_ended(std::int64_t steps = patience) const;
  /// A copy that also stops after so many steps, or seconds, from now.
  [[nodiscard]] Budget with_steps(std::int64_t steps) const;
  [[nodiscard]] Budget with_seconds(double seconds) const;
  /// A copy for reporting what a search found before its time ran out.
  [[nodiscard]] Budget without_deadline() const;
  /// A copy with a count of its own, from 0 and with no limit, for work that takes turns. It tells
  /// the user nothing: its plan does.
  [[nodiscard]] Budget for_trial() const;
  /// The same for one of several jobs that run at once. Its progress is its place among them.
  [[nodiscard]] Budget for_job(std::uint64_t index, std::uint64_t count, Notice notice) const;

  /// Work that can pause does so once `turn_is_over`. Each time that it goes on for as long again,
  /// `on_overrun` is called from inside a tick.
  void begin_turn(std::int64_t steps, std::function<void()> on_overrun, bool is_awaited = true);
  void end_turn();
  [[nodiscard]] bool turn_is_over() const { return meter_->steps >= meter_->turn_end; }
  /// Whether other work waits for this turn to end.
  [[nodiscard]] bool is_awaited() const { return meter_->is_awaited; }

  /// Says how far the work is, for the progress report. `total` is 0 when not known.
  void set_progress(std::uint64_t done, std::uint64_t total) {
    if (is_job_) return;
    done_ = done;
    total_ = total;
  }
  /// The same in steps, with bounds on those left. Once the work is long, it gives the notice.
  void report(std::int64_t spent, double least_left, double most_left);
  /// Only the first of a call, or of a job, is passed on.
  void give_notice(const std::string& text) const;

  [[nodiscard]] bool has_time_limit() const;
  /// How many jobs the call has, of which this is one.
  [[nodiscard]] double jobs() const { return is_job_ ? static_cast<double>(total_) : 1; }
  [[nodiscard]] std::int64_t steps_spent() const { return meter_->steps; }
  [[nodiscard]] std::int64_t steps_left() const { return last_step_ - meter_->steps; }
  /// Infinite without a deadline.
  [[nodiscard]] double seconds_left() const;
  [[nodiscard]] std::uint64_t memory_left() const;

 private:
  friend class Reservation;
  using Clock = std::chrono::steady_clock;
  struct Shared;
  using Account = std::atomic<std::uint64_t>;
  struct Meter {
    std::int64_t steps = 0;
    std::int64_t turn_length = 0;
    std::int64_t turn_end = no_limit;
    std::int64_t overrun = no_limit;
    std::function<void()> on_overrun{};
    bool is_awaited = false;
  };

  std::shared_ptr<Shared> shared_;
  std::shared_ptr<Account> job_memory_;
  std::shared_ptr<Meter> meter_;
  std::shared_ptr<Notice> notice_;  // Empty once it is given, and null in a trial.
  std::int64_t next_check_;
  std::int64_t last_step_ = no_limit;
  std::optional<Clock::time_point> deadline_;
  double allowed_seconds_ = 0;
  std::uint64_t done_ = 0;
  std::uint64_t total_ = 0;
  bool is_job_ = false;
};

/// Memory charged to a budget for as long as this object lives. Charge before allocating.
class Reservation {
 public:
  /// `what` completes "... needs 12G" in the error.
  Reservation(const Budget& budget, std::string what, double bytes = 0);
  Reservation(const Reservation&) = delete;
  Reservation& operator=(const Reservation&) = delete;
  ~Reservation();

  /// Sets the charge. Sizes are doubles so that a product of extents cannot wrap.
  void resize(double bytes);
  [[nodiscard]] double bytes() const { return static_cast<double>(bytes_); }

 private:
  std::shared_ptr<Budget::Shared> shared_;
  std::shared_ptr<Budget::Account> job_memory_;
  std::string what_;
  std::uint64_t bytes_ = 0;
};

}  // namespace whowins
