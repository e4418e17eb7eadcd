#pragma once

#include <cstdint>

#include "core/budget.hpp"
#include "core/function_ref.hpp"

struct isl_ctx;

namespace whowins::check {

/// The owner of a family of sets: only those of one context may meet in an operation. A context
/// and its sets are for one thread at a time.
class SetContext {
 public:
  SetContext();
  SetContext(const SetContext&) = delete;
  SetContext& operator=(const SetContext&) = delete;
  ~SetContext();

  /// While this lives, work on the context's sets is charged to `budget`, and throws as that would,
  /// even from the middle of a long operation. It also throws `OutOfSteps` once that work alone has
  /// taken `steps`. The newest watch replaces the others until it dies.
  class Watch {
   public:
    Watch(SetContext& context, Budget budget, std::int64_t steps = Budget::no_limit);
    Watch(const Watch&) = delete;
    Watch& operator=(const Watch&) = delete;
    ~Watch() { context_.watch_ = outer_; }

   private:
    friend class SetContext;
    SetContext& context_;
    Budget budget_;
    std::int64_t steps_left_;
    Watch* outer_;
  };

  [[nodiscard]] isl_ctx* raw() const { return raw_; }

  /// Runs `calls` to isl under the watch, more than once if they are long. Throws if they fail, so
  /// that no such result is ever used.
  void run(FunctionRef<void()> calls);
  /// For calls that are too brief to watch. Throws if one has failed.
  void require_sound();
  /// Charges for making a set of so many pieces, and throws if it would not fit in memory.
  void admit(double pieces, std::size_t variables);

 private:
  bool has_done(std::int64_t operations);
  void charge(std::int64_t operations);

  isl_ctx* raw_;
  Watch* watch_ = nullptr;
};

}  // namespace whowins::check
