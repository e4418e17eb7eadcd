#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "whowins/error.hpp"
#include "whowins/limits.hpp"

namespace whowins {

/// The time, or the steps, of a budget ran out.
class OutOfTime : public Error {
 public:
  explicit OutOfTime(const std::string& message) : Error(Kind::limit, message) {}
};

class OutOfMemory : public Error {
 public:
  explicit OutOfMemory(const std::string& message) : Error(Kind::limit, message) {}
};

/// A job would fit in the memory alone, but not beside the others now running. This is no `Error`:
/// `run_jobs` runs it again alone, so results do not depend on the number of threads.
class Crowded : public std::exception {};

/// What is left of a call's `Limits`. Long loops `tick` it, and it throws when they must stop.
/// Copies share the memory account and the stop flag; each thread uses a copy of its own.
class Budget {
 public:
  /// How long open-ended work may last when the user set no time.
  static constexpr double default_patience_seconds = 10;

  explicit Budget(const Limits& limits = {});

  /// Counts steps of a few nanoseconds each. Cheap enough for inner loops.
  void tick(std::int64_t steps = 1) {
    until_check_ -= steps;
    if (until_check_ < 0) check();
  }
  /// Throws now if the time is up or the user has asked to stop.
  void check();
  /// The same test without throwing, safe from any thread: for watching a library's long call.
  [[nodiscard]] bool must_stop() const;

  /// A copy for work that might never end: it keeps the user's time, or else gets 10 s.
  [[nodiscard]] Budget open_ended() const;
  /// A copy that also stops after so many seconds, or steps, from now.
  [[nodiscard]] Budget with_seconds(double seconds) const;
  [[nodiscard]] Budget with_steps(std::int64_t steps) const;
  /// A copy for reporting what a search found before its time ran out.
  [[nodiscard]] Budget without_deadline() const;
  /// A copy for one of several jobs that run at once. Its progress is its place among them.
  [[nodiscard]] Budget for_job(std::uint64_t index, std::uint64_t count) const;

  /// Announces work whose size is known, so that a budget with fewer steps stops at once.
  void expect(double steps) const;

  /// Says how far the work is, for the progress report. `total` is 0 when not known.
  void set_progress(std::uint64_t done, std::uint64_t total) {
    if (is_job_) return;
    done_ = done;
    total_ = total;
  }

  /// Infinite without a deadline.
  [[nodiscard]] double seconds_left() const;
  [[nodiscard]] std::uint64_t memory_left() const;

 private:
  friend class Reservation;
  using Clock = std::chrono::steady_clock;
  struct Shared;
  using Account = std::atomic<std::uint64_t>;

  std::shared_ptr<Shared> shared_;
  std::shared_ptr<Account> job_memory_;
  std::optional<Clock::time_point> deadline_;
  double allowed_seconds_ = 0;
  std::optional<std::int64_t> steps_left_;
  std::int64_t until_check_;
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

 private:
  std::shared_ptr<Budget::Shared> shared_;
  std::shared_ptr<Budget::Account> job_memory_;
  std::string what_;
  std::uint64_t bytes_ = 0;
};

}  // namespace whowins
