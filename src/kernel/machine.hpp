#pragma once

#include <exception>
#include <limits>
#include <memory>
#include <utility>

#include "core/budget.hpp"
#include "core/zeroed_array.hpp"
#include "kernel/program.hpp"

namespace whowins::kernel {

class NativeCode;

/// Runs one program many times. It interprets at first, and turns to native code once the program
/// has done enough work to repay making it.
class Machine {
 public:
  /// Takes the number of parts, which lie at `memory()`.
  using Visitor = FunctionRef<Next(std::int64_t)>;

  /// The cells that some programs read and write.
  struct Table {
    std::uint8_t* marks;
    std::int32_t* numbers;
  };

  Machine(Program program, Table table, Budget& budget);
  Machine(const Machine&) = delete;
  Machine& operator=(const Machine&) = delete;
  ~Machine();

  std::int64_t run(const std::int64_t* position, const Visitor* visitor = nullptr) {
    visitor_ = visitor;
    const std::int64_t result = entry_ != nullptr ? entry_(position) : interpret(position);
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
    return result;
  }
  /// Makes the native code now, where that can be done.
  void go_native();
  [[nodiscard]] std::int64_t* memory() const { return memory_.data(); }
  [[nodiscard]] bool is_whole() const { return program_.is_whole; }

 private:
  friend class NativeCode;
  using Entry = std::int64_t (*)(const std::int64_t*);
  /// What `call` returns to give up.
  static constexpr std::int64_t no_value = std::numeric_limits<std::int64_t>::min();
  static constexpr std::int64_t full_tank = 1 << 12;

  /// An instruction as the interpreter wants it: constants have registers too, and labels are gone.
  struct Step {
    Code code;
    Test test;
    rules::Op function;
    std::uint32_t result;
    std::uint32_t a;
    std::uint32_t b;
    std::uint32_t target;
  };

  std::int64_t interpret(const std::int64_t* position);
  std::int64_t run_native(const std::int64_t* position);

  // Native code calls these three, and no exception may pass through it.
  static std::int64_t call(Machine* self, std::int64_t function, std::int64_t a,
                           std::int64_t b) noexcept;
  /// Both return 0 to go on.
  static std::int64_t visit(Machine* self, std::int64_t parts) noexcept;
  static std::int64_t refuel(Machine* self, std::int64_t fuel) noexcept;
  std::int64_t list(rules::Op source, std::int64_t n, std::int64_t address);

  Program program_;
  std::vector<Step> steps_;
  std::vector<std::int64_t> registers_;
  ZeroedArray<std::int64_t> memory_;
  Table table_;
  Budget& budget_;
  std::int64_t fuel_ = full_tank;  // Ticks left before the budget is told.
  const Visitor* visitor_ = nullptr;
  std::exception_ptr failure_;
  std::vector<std::int64_t> divisors_;
  std::int64_t interpreted_ = 0;
  std::unique_ptr<NativeCode> native_;
  Entry entry_ = nullptr;
};

}  // namespace whowins::kernel
