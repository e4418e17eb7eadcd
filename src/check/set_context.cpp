// isl counts its operations, and fails a call that passes a quota. That is a clock which needs no
// thread and runs alike on every machine. A call gets a slice of operations, and if that was too
// few, the budget is asked and the call is made again with a larger one.
// Tested in tests/check/linear_reading_test.cpp.

#include "check/set_context.hpp"

#include <isl/ctx.h>
#include <isl/options.h>
#include <isl/val.h>

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <system_error>
#include <thread>

#include "core/error.hpp"

namespace whowins::check {
namespace {

constexpr std::int64_t steps_for_an_operation = 160;
constexpr std::int64_t first_slice = 1 << 19;
/// Reading the count takes a few operations itself, so a small one waits for the next call.
constexpr std::int64_t worth_charging = 1 << 8;

/// Lets Ctrl-C or the deadline end a large slice early. Without a thread, they wait for its end.
std::jthread guard(isl_ctx* context, const Budget& budget) try {
  return std::jthread([context, &budget](const std::stop_token& done) {
    constexpr std::chrono::milliseconds between_looks{10};
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any wake;
    while (!wake.wait_for(lock, done, between_looks, [&] { return done.stop_requested(); })) {
      if (budget.must_stop()) isl_ctx_abort(context);
    }
  });
} catch (const std::system_error&) {
  return {};
}

}  // namespace

SetContext::SetContext() : raw_(isl_ctx_alloc()) {
  if (raw_ == nullptr) throw std::bad_alloc();
  isl_options_set_on_error(raw_, ISL_ON_ERROR_CONTINUE);
}

SetContext::~SetContext() { isl_ctx_free(raw_); }

SetContext::Watch::Watch(SetContext& context, Budget budget, std::int64_t steps)
    : context_(context), budget_(std::move(budget)), steps_left_(steps), outer_(context.watch_) {
  budget_.check();
  if (outer_ == nullptr) isl_ctx_reset_operations(context.raw_);
  context.watch_ = this;
}

void SetContext::run(FunctionRef<void()> calls) {
  require_sound();
  for (std::int64_t slice = first_slice; watch_ != nullptr; slice *= 4) {
    const std::int64_t steps = std::min(watch_->steps_left_, watch_->budget_.steps_left());
    const std::int64_t quota =
        std::clamp<std::int64_t>(steps / steps_for_an_operation + 1, 1, slice);
    {
      const std::jthread thread =
          quota > first_slice ? guard(raw_, watch_->budget_) : std::jthread();
      isl_ctx_set_max_operations(raw_, quota);
      calls();
      isl_ctx_set_max_operations(raw_, 0);
    }
    const bool was_stopped = isl_ctx_aborted(raw_) != 0;
    isl_ctx_resume(raw_);
    if (isl_ctx_last_error(raw_) == isl_error_none) {
      if (!has_done(worth_charging)) return;
      std::int64_t done = worth_charging;
      while (has_done(done + done / 4)) done += done / 4;
      return charge(done);
    }
    // A stop inside isl often surfaces as some later error, so the error does not tell the cause.
    if (!was_stopped && !has_done(quota)) require_sound();
    isl_ctx_reset_error(raw_);
    charge(quota);
    watch_->budget_.check();
  }
  calls();
  require_sound();
}

/// isl does not tell its count, but a small allocation fails if the quota is no greater.
bool SetContext::has_done(std::int64_t operations) {
  const isl_error earlier = isl_ctx_last_error(raw_);
  isl_ctx_set_max_operations(raw_, operations);
  isl_val* probe = isl_val_zero(raw_);
  const bool has_failed = probe == nullptr;
  isl_val_free(probe);
  isl_ctx_set_max_operations(raw_, 0);
  if (earlier == isl_error_none) isl_ctx_reset_error(raw_);
  return has_failed;
}

void SetContext::charge(std::int64_t operations) {
  isl_ctx_reset_operations(raw_);
  watch_->budget_.tick(operations * steps_for_an_operation);
  watch_->steps_left_ -= operations * steps_for_an_operation;
  if (watch_->steps_left_ < 0) throw OutOfSteps("the linear reasoning did not finish");
}

void SetContext::require_sound() {
  const isl_error error = isl_ctx_last_error(raw_);
  if (error == isl_error_none) return;
  const char* message = isl_ctx_last_error_msg(raw_);
  const std::string cause = message != nullptr ? message : "no reason given";
  isl_ctx_reset_error(raw_);
  if (error == isl_error_alloc) throw std::bad_alloc();
  throw over_limit("the linear reasoning failed in isl: {}", cause);
}

void SetContext::admit(double pieces, std::size_t variables) {
  if (watch_ == nullptr) return;
  // A piece has about two constraints for each variable, and a few sets are alive at once.
  const auto width = static_cast<double>(variables + 2);
  const Reservation must_fit(watch_->budget_, "the linear reasoning", pieces * width * width * 256);
  watch_->budget_.tick(static_cast<std::int64_t>(pieces) * 4);
}

}  // namespace whowins::check
