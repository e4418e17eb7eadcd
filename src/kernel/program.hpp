#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "kernel/stored_list.hpp"
#include "rules/expression.hpp"

/// Rules compiled to straight-line code on machine words. A program never reports an error itself:
/// on an overflow, or anything else unusual, it gives up, and the plain evaluator takes over.
namespace whowins::kernel {

struct Operand {
  bool is_constant = true;
  std::int64_t value = 0;  // The constant, or else the number of a register.
};

enum class Code : std::uint8_t {
  // result = a OP b. These give up on overflow, on a divisor below 1 or on a shift outside 0..63.
  add,
  subtract,
  multiply,
  divide,
  remainder,
  shift_left,
  shift_right,
  bit_and,
  bit_or,
  bit_xor,
  min,
  max,
  wrapping_subtract,
  add_scaled,  // result += a * b, which the compiler knows cannot overflow
  copy,        // result = a
  compare,     // result = a `test` b
  call,   // result = `function`(a, b); for a source, writes its items at memory[b] and counts them
  read,   // result = position[a]
  load,   // result = memory[a + b]
  store,  // memory[b] = a
  store_at,    // memory[a + b] = result
  fetch,       // result = arrays[b][a]
  get_score,   // result = the word at numbers[2 * a]
  set_score,   // that word = b
  get_number,  // result = numbers[a]
  set_number,  // numbers[a] = b
  set_mark,    // marks[a] = b
  label,
  jump,            // to `label`
  branch,          // to `label` if a `test` b
  branch_on_mark,  // to `label` if marks[a] `test` b, which is `equal` or `not_equal`
  tick,            // a steps of the budget
  visit,   // hands over the a parts at memory[0]; ends with `stopped` if the visitor says so
  finish,  // ends with the result a
};

enum class Test : std::uint8_t {
  equal,
  not_equal,
  less,
  greater_equal,
  greater,
  less_equal,
  below,
  not_below
};

/// `below` compares without sign. Each test stands next to its opposite.
constexpr Test opposite(Test test) { return static_cast<Test>(static_cast<int>(test) ^ 1); }

using Label = std::uint32_t;

struct Instruction {
  Code code;
  Operand result{};
  Operand a{};
  Operand b{};
  Test test = Test::equal;
  Label label = 0;
  rules::Op function = rules::Op::number;
};

/// Results of every program. Those from 0 up are the program's own.
constexpr std::int64_t gave_up = -1;
constexpr std::int64_t stopped = -2;

struct Program {
  std::vector<Instruction> instructions;
  std::int64_t register_count = 0;
  Label label_count = 0;
  /// Memory begins with the outputs. Tables of constants, and room for lists, follow.
  std::int64_t memory_size = 0;
  std::vector<std::pair<std::int64_t, std::int64_t>> initial_memory;  // Address and value.
  std::vector<const std::int64_t*> arrays;
  std::vector<std::shared_ptr<StoredList>> lists;  // They hold the arrays.
  /// False if it gives up wherever it meets some part of the rules.
  bool is_whole = true;
  std::shared_ptr<const Reservation> charge;
};

/// What the codes from `add` to `copy` do. False to give up.
bool calculate(Code code, std::int64_t a, std::int64_t b, std::int64_t& result);
bool passes(Test test, std::int64_t a, std::int64_t b);

}  // namespace whowins::kernel
