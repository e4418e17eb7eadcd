#pragma once

#include <array>
#include <optional>

#include "core/box.hpp"
#include "kernel/machine.hpp"
#include "rules/evaluator.hpp"

/// The plain evaluator's work on word-sized positions, compiled. Each kernel hands a position that
/// it cannot finish to the evaluator, so results and errors are the evaluator's. They throw
/// `shape::Obstacle` when a result needs more than a word. The rules must outlive them.
namespace whowins::kernel {

using Words = std::array<std::int64_t, rules::max_coordinates + 1>;

/// None if a coordinate does not fit in a word.
std::optional<Words> to_words(const Position& position);
/// Throws `shape::Obstacle` in that case.
Words require_words(const Position& position);
Position to_position(const std::int64_t* words, std::size_t count);

/// How many words the packed position at `words` has.
std::size_t packed_size(const std::int64_t* words, const rules::Rules& rules);

/// Computes some expressions of a position.
class ValueKernel {
 public:
  ValueKernel(const rules::Rules& rules, std::vector<rules::Expr> expressions, Budget& budget);

  /// Their values, which last until the next call.
  const std::int64_t* run(const std::int64_t* position) {
    return machine_.run(position) == gave_up ? evaluate(position) : machine_.memory();
  }
  void go_native() { machine_.go_native(); }

 private:
  const std::int64_t* evaluate(const std::int64_t* position);

  const rules::Rules& rules_;
  std::vector<rules::Expr> expressions_;
  Machine machine_;
  rules::Evaluator evaluator_;
  std::vector<std::int64_t> values_;
};

/// The condition that a position lies in the declared ranges.
rules::Expr range_condition(const rules::Rules& rules);
/// The `Outcome` of the first ending that holds, as a number; `unknown` where none does.
rules::Expr ending_expression(const rules::Rules& rules);

/// Tries the endings of a position, and then lists its moves.
class MoveKernel {
 public:
  /// Takes the packed coordinates of all the parts that a move leaves, and how many parts there
  /// are. A part that is left many `times` comes once or twice.
  using Visitor = FunctionRef<Next(const std::int64_t*, std::int64_t)>;

  /// Moves to cells with this mark may be passed over. Positions scanned must be in the box.
  struct Skip {
    const Box& box;
    std::uint8_t* cells;
    std::uint8_t mark;
  };

  struct Scan {
    /// Set where an ending holds, and under misere where there is no move.
    Outcome ended = Outcome::unknown;
    bool was_stopped = false;
  };

  MoveKernel(const rules::Rules& rules, Budget& budget, const std::optional<Skip>& skip = {});

  /// Moves come in the order written, but a first few may come twice.
  template <typename Visit>
  Scan scan(const std::int64_t* position, const Visit& visit) {
    const auto with_parts = [&](std::int64_t parts) { return visit(machine_.memory(), parts); };
    const Machine::Visitor visitor(with_parts);
    const std::int64_t result = machine_.run(position, &visitor);
    if (result == gave_up) return evaluate(position, visit);
    return result == stopped ? Scan{.was_stopped = true} : Scan{static_cast<Outcome>(result)};
  }
  /// In rules with scores: the gain of the move being visited, or after a scan that of its ending.
  [[nodiscard]] std::int64_t gain() const { return *gain_; }
  /// Whether it can do without the evaluator, but for rare positions.
  [[nodiscard]] bool is_compiled() const { return machine_.is_whole(); }

 private:
  Scan evaluate(const std::int64_t* position, Visitor visit);

  const rules::Rules& rules_;
  Machine machine_;
  std::int64_t* gain_;
  rules::Evaluator evaluator_;
};

}  // namespace whowins::kernel
