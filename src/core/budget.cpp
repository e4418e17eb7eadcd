#include "core/budget.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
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

std::string duration_text(double steps) {
  double amount = std::max(steps / Budget::steps_in_a_second, 2.0);
  for (const auto& [unit, in_the_next] : {std::pair("seconds", 60.0),
                                          {"minutes", 60.0},
                                          {"hours", 24.0},
                                          {"days", 365.0},
                                          {"years", 500.0}}) {
    if (amount < 2 * in_the_next) {
      return fmt::format("{:.0f} {}", amount < 20 ? amount : 10 * std::round(amount / 10), unit);
    }
    amount /= in_the_next;
  }
  return "a thousand years or more";
}

std::string notice_text(double least, double most) {
  constexpr double hopeless = 7.0 * 24 * 3600 * Budget::steps_in_a_second;
  if (std::isinf(most) && least < Budget::patience) {
    return "this may take long, and there is no telling how long; --time sets a limit";
  }
  const double left = std::isinf(most) ? least : most;
  const std::string time = (std::isinf(most) ? "at least " : "about ") + duration_text(left);
  if (left < hopeless) return fmt::format("there is work left for {}", time);
  return fmt::format("this looks hopeless, with work left for {}; ask about a smaller case", time);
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
      notice_(std::make_shared<Notice>(limits.notice)),
      next_check_(steps_between_checks) {
  shared_->limits = limits;
  if (limits.seconds && !(*limits.seconds >= 0))
    throw Error(Error::Kind::bad_input, "the time limit must be 0 or more seconds");
  if (limits.seconds) *this = with_seconds(*limits.seconds);
  if (limits.seconds && limits.since) *deadline_ -= Clock::now() - *limits.since;
}

void Budget::check() {
  next_check_ = std::min(meter_->steps + steps_between_checks, last_step_);
  const Limits& limits = shared_->limits;
  if (limits.stop != nullptr && *limits.stop) throw Error(Error::Kind::interrupted, "interrupted");
  if (meter_->steps > meter_->overrun) {
    meter_->overrun = no_limit;  // So that it stays quiet if it throws.
    meter_->on_overrun();
    meter_->overrun = meter_->steps + meter_->turn_length;
  }
  if (steps_left() < 0) throw OutOfSteps(out_of_steps);
  const bool reports = limits.progress && notice_;
  if (!deadline_ && !reports) return;

  const Clock::time_point now = Clock::now();
  if (deadline_ && now > *deadline_) {
    throw OutOfTime(
        fmt::format("no answer within {:g} s; allow more with --time, or ask about a smaller case",
                    allowed_seconds_));
  }
  const std::unique_lock lock(shared_->reporting, std::try_to_lock);
  if (reports && lock && now - shared_->last_report > between_reports) {
    shared_->last_report = now;
    limits.progress(done_, total_);
  }
}

bool Budget::must_stop() const {
  const std::atomic<bool>* stop = shared_->limits.stop;
  return (stop != nullptr && *stop) || (deadline_ && Clock::now() > *deadline_);
}

void Budget::report(std::int64_t spent, double least_left, double most_left) {
  const auto done = static_cast<std::uint64_t>(spent);
  set_progress(done, most_left < static_cast<double>(no_limit)
                         ? done + static_cast<std::uint64_t>(most_left)
                         : 0);
  const bool is_long = 2 * spent > 3 * steps_in_a_second && most_left > steps_in_a_second;
  // Work with a limit on its steps is a part of something else, or soon over.
  if (is_long && notice_ && *notice_ && last_step_ == no_limit) {
    give_notice(notice_text(least_left, most_left));
  }
}

void Budget::give_notice(const std::string& text) const {
  if (notice_ && *notice_) std::exchange(*notice_, nullptr)(text);
}

bool Budget::has_time_limit() const { return shared_->limits.seconds.has_value(); }

Budget Budget::open_ended(std::int64_t steps) const {
  return has_time_limit() ? *this : with_steps(steps);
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
  copy.notice_.reset();
  copy.next_check_ = steps_between_checks;
  copy.last_step_ = no_limit;
  return copy;
}

void Budget::begin_turn(std::int64_t steps, std::function<void()> on_overrun, bool is_awaited) {
  meter_->is_awaited = is_awaited;
  meter_->turn_length = steps;
  meter_->turn_end = meter_->steps + steps;
  meter_->overrun = meter_->turn_end + steps;
  meter_->on_overrun = std::move(on_overrun);
}

void Budget::end_turn() { *meter_ = {.steps = meter_->steps}; }

Budget Budget::for_job(std::uint64_t index, std::uint64_t count, Notice notice) const {
  Budget copy = for_trial();
  if (last_step_ < no_limit) copy.last_step_ = steps_left();
  if (notice_) copy.notice_ = std::make_shared<Notice>(std::move(notice));
  copy.done_ = index;
  copy.total_ = count;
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
