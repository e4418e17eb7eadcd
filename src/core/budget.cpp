#include "core/budget.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <mutex>
#include <utility>

namespace whowins {
namespace {

constexpr std::int64_t steps_between_checks = 1 << 15;
constexpr std::chrono::milliseconds between_reports{100};
constexpr const char* out_of_steps =
    "no answer within the usual effort; allow more with --time, or ask about a smaller case";
constexpr double longest_seconds = 1e9;  // Keeps a deadline inside the clock's range.

std::string size_text(double bytes) {
  for (const char* unit : {" bytes", "K", "M", "G", "T"}) {
    if (bytes < 1024) return fmt::format("{:.4g}{}", bytes, unit);
    bytes /= 1024;
  }
  return "more than 1000T";
}

}  // namespace

struct Budget::Shared {
  Limits limits;
  Account memory_used = 0;
  std::mutex reporting;
  Clock::time_point last_report = Clock::now();
};

Budget::Budget(const Limits& limits)
    : shared_(std::make_shared<Shared>()),
      job_memory_(std::make_shared<Account>()),
      meter_(std::make_shared<Meter>()),
      next_check_(steps_between_checks) {
  shared_->limits = limits;
  if (limits.seconds && !(*limits.seconds >= 0))
    throw Error(Error::Kind::bad_input, "the time limit must be 0 or more seconds");
  if (limits.seconds) *this = with_seconds(*limits.seconds);
}

void Budget::check() {
  next_check_ = std::min(meter_->steps + steps_between_checks, last_step_);
  const Limits& limits = shared_->limits;
  if (limits.stop != nullptr && *limits.stop) throw Error(Error::Kind::interrupted, "interrupted");
  if (meter_->steps > meter_->overrun) {
    const std::function<void()> on_overrun = std::move(meter_->on_overrun);
    end_turn();
    on_overrun();
  }
  if (steps_left() < 0) throw OutOfSteps(out_of_steps);
  if (!deadline_ && !limits.progress) return;

  const Clock::time_point now = Clock::now();
  if (deadline_ && now > *deadline_) {
    throw OutOfTime(
        fmt::format("no answer within {:g} s; allow more with --time, or ask about a smaller case",
                    allowed_seconds_));
  }
  const std::unique_lock lock(shared_->reporting, std::try_to_lock);
  if (limits.progress && lock && now - shared_->last_report > between_reports) {
    shared_->last_report = now;
    limits.progress(done_, total_);
  }
}

bool Budget::must_stop() const {
  const std::atomic<bool>* stop = shared_->limits.stop;
  return (stop != nullptr && *stop) || (deadline_ && Clock::now() > *deadline_);
}

Budget Budget::open_ended(std::int64_t steps) const {
  return shared_->limits.seconds ? *this : with_steps(steps);
}

Budget Budget::with_seconds(double seconds) const {
  const std::chrono::duration<double> span(std::min(seconds, longest_seconds));
  const auto deadline = Clock::now() + std::chrono::duration_cast<Clock::duration>(span);
  Budget copy = *this;
  if (!deadline_ || deadline < *deadline_) {
    copy.deadline_ = deadline;
    copy.allowed_seconds_ = seconds;
  }
  return copy;
}

Budget Budget::with_steps(std::int64_t steps) const {
  Budget copy = *this;
  copy.last_step_ = meter_->steps + std::min(steps, steps_left());
  copy.next_check_ = std::min(next_check_, copy.last_step_);
  return copy;
}

Budget Budget::without_deadline() const {
  Budget copy = *this;
  copy.deadline_.reset();
  return copy;
}

Budget Budget::for_trial() const {
  Budget copy = *this;
  copy.meter_ = std::make_shared<Meter>();
  copy.next_check_ = steps_between_checks;
  copy.last_step_ = no_limit;
  return copy;
}

void Budget::begin_turn(std::int64_t steps, std::function<void()> on_overrun) {
  meter_->turn_end = meter_->steps + steps;
  meter_->overrun = meter_->turn_end + steps;
  meter_->on_overrun = std::move(on_overrun);
}

void Budget::end_turn() { *meter_ = {.steps = meter_->steps, .on_overrun = nullptr}; }

Budget Budget::for_job(std::uint64_t index, std::uint64_t count) const {
  Budget copy = for_trial();
  copy.last_step_ = steps_left();
  copy.set_progress(index, count);
  copy.is_job_ = true;
  copy.job_memory_ = std::make_shared<Account>(job_memory_->load());
  return copy;
}

void Budget::expect(double steps) const {
  if (last_step_ < no_limit && steps > static_cast<double>(steps_left())) {
    throw OutOfSteps(out_of_steps);
  }
}

double Budget::seconds_left() const {
  if (!deadline_) return std::numeric_limits<double>::infinity();
  return std::chrono::duration<double>(*deadline_ - Clock::now()).count();
}

std::uint64_t Budget::memory_left() const {
  const std::uint64_t limit = shared_->limits.memory_bytes;
  return limit - std::min(limit, job_memory_->load());
}

Reservation::Reservation(const Budget& budget, std::string what, double bytes)
    : shared_(budget.shared_), job_memory_(budget.job_memory_), what_(std::move(what)) {
  resize(bytes);
}

Reservation::~Reservation() {
  shared_->memory_used -= bytes_;
  *job_memory_ -= bytes_;
}

void Reservation::resize(double bytes) {
  const auto limit = static_cast<double>(shared_->limits.memory_bytes);
  const double total = static_cast<double>(*job_memory_ - bytes_) + bytes;
  if (!(total <= limit)) {
    const bool just_over = total < 1.1 * limit;
    throw OutOfMemory(fmt::format(
        "{} needs {}, and the memory limit is {}; raise --memory, or ask about a smaller case",
        what_, just_over ? "more memory" : size_text(total), size_text(limit)));
  }
  const auto charge = static_cast<std::uint64_t>(bytes);
  const std::uint64_t change = charge - bytes_;  // Wraps round to subtract.
  const std::uint64_t used = shared_->memory_used += change;
  if (used > shared_->limits.memory_bytes && charge > bytes_) {
    shared_->memory_used -= change;
    throw Crowded();
  }
  *job_memory_ += change;
  bytes_ = charge;
}

}  // namespace whowins
