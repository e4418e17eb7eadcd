#include "kernel/machine.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>
#include <optional>

#include "core/number_theory.hpp"
#include "kernel/native_code.hpp"

namespace whowins::kernel {
namespace {

using rules::Op;

std::optional<std::int64_t> power(std::int64_t base, std::int64_t exponent) {
  if (exponent < 0 || exponent > 63) return std::nullopt;
  std::int64_t result = 1;
  while (exponent-- > 0) {
    if (__builtin_mul_overflow(result, base, &result)) return std::nullopt;
  }
  return result;
}

}  // namespace

// With no branch, which the interpreter would mispredict: a test's number is the place of its bit.
bool passes(Test test, std::int64_t a, std::int64_t b) {
  const auto bit = [](Test which, bool holds) {
    return static_cast<int>(holds) << static_cast<int>(which);
  };
  const int held = bit(Test::equal, a == b) | bit(Test::less, a < b) | bit(Test::greater, a > b) |
                   bit(Test::below, static_cast<std::uint64_t>(a) < static_cast<std::uint64_t>(b));
  const int number = static_cast<int>(test);
  return ((held >> (number & ~1) ^ number) & 1) != 0;
}

bool calculate(Code code, std::int64_t a, std::int64_t b, std::int64_t& result) {
  const bool is_shift_count = 0 <= b && b < 64;
  switch (code) {
    case Code::add: return !__builtin_add_overflow(a, b, &result);
    case Code::subtract: return !__builtin_sub_overflow(a, b, &result);
    case Code::multiply: return !__builtin_mul_overflow(a, b, &result);
    case Code::divide:
      if (b > 0) result = floor_divide(a, b);
      return b > 0;
    case Code::remainder:
      if (b > 0) result = a % b + (a % b < 0 ? b : 0);
      return b > 0;
    case Code::shift_left:
      if (is_shift_count) result = a << b;
      return is_shift_count && result >> b == a;
    case Code::shift_right:
      if (is_shift_count) result = a >> b;
      return is_shift_count;
    case Code::bit_and: result = a & b; break;
    case Code::bit_or: result = a | b; break;
    case Code::bit_xor: result = a ^ b; break;
    case Code::min: result = std::min(a, b); break;
    case Code::max: result = std::max(a, b); break;
    case Code::wrapping_subtract: __builtin_sub_overflow(a, b, &result); break;
    case Code::add_scaled: result += a * b; break;
    default: result = a;
  }
  return true;
}

Machine::Machine(Program program, Table table, Budget& budget)
    : program_(std::move(program)),
      registers_(static_cast<std::size_t>(program_.register_count) + 1),
      memory_(static_cast<std::size_t>(program_.memory_size), Use::in_places),
      table_(table),
      budget_(budget) {
  for (const auto& [address, value] : program_.initial_memory) memory_[address] = value;
  const auto place_of = [&](const Operand& operand) {
    if (!operand.is_constant) return static_cast<std::uint32_t>(operand.value);
    registers_.push_back(operand.value);
    return static_cast<std::uint32_t>(registers_.size() - 1);
  };
  std::vector<std::uint32_t> label_places(program_.label_count + 1);
  for (const Instruction& from : program_.instructions) {
    if (from.code == Code::label) {
      label_places[from.label] = static_cast<std::uint32_t>(steps_.size());
    } else {
      steps_.push_back({from.code, from.test, from.function, place_of(from.result),
                        place_of(from.a), place_of(from.b), from.label});
    }
  }
  for (Step& step : steps_) step.target = label_places[step.target];
}

Machine::~Machine() = default;

void Machine::go_native() {
  native_ = std::make_unique<NativeCode>(*this);
  entry_ = native_->entry();
}

std::int64_t Machine::run_native(const std::int64_t* position) {
  go_native();
  return entry_ != nullptr ? entry_(position) : interpret(position);
}

std::int64_t Machine::interpret(const std::int64_t* position) {
  // Making native code costs about as much as interpreting each instruction this many times.
  constexpr std::int64_t break_even = 500;
  const std::int64_t enough =
      native_ ? Budget::no_limit : break_even * std::ssize(program_.instructions);
  if (interpreted_ > enough) return run_native(position);
  std::int64_t* const registers = registers_.data();
  const Step* const first = steps_.data();
  const Step* since_jump = first;
  for (const Step* next = first;;) {
    const Step& step = *next++;
    const std::int64_t a = registers[step.a];
    const std::int64_t b = registers[step.b];
    std::int64_t& result = registers[step.result];
    bool jumps = false;
    switch (step.code) {
      // The commonest, apart from the rest so that each needs only one dispatch.
      case Code::add:
        if (__builtin_add_overflow(a, b, &result)) return gave_up;
        break;
      case Code::subtract:
        if (__builtin_sub_overflow(a, b, &result)) return gave_up;
        break;
      case Code::wrapping_subtract: __builtin_sub_overflow(a, b, &result); break;
      case Code::add_scaled: result += a * b; break;
      case Code::copy: result = a; break;
      case Code::min: result = std::min(a, b); break;
      case Code::max: result = std::max(a, b); break;
      case Code::bit_and: result = a & b; break;
      case Code::compare: result = passes(step.test, a, b) ? 1 : 0; break;
      case Code::call:
        result = call(this, static_cast<std::int64_t>(step.function), a, b);
        if (result == no_value) return gave_up;
        break;
      case Code::read: result = position[a]; break;
      case Code::load: result = memory_[a + b]; break;
      case Code::store: memory_[b] = a; break;
      case Code::store_at: memory_[a + b] = result; break;
      case Code::fetch: result = program_.arrays[static_cast<std::size_t>(b)][a]; break;
      case Code::get_score: std::memcpy(&result, &table_.numbers[2 * a], sizeof result); break;
      case Code::set_score: std::memcpy(&table_.numbers[2 * a], &b, sizeof b); break;
      case Code::get_number: result = table_.numbers[a]; break;
      case Code::set_number: table_.numbers[a] = static_cast<std::int32_t>(b); break;
      case Code::set_mark: table_.marks[a] = static_cast<std::uint8_t>(b); break;
      case Code::jump: jumps = true; break;
      case Code::branch: jumps = passes(step.test, a, b); break;
      case Code::branch_on_mark: jumps = passes(step.test, table_.marks[a], b); break;
      case Code::tick:
        fuel_ -= a;
        if (fuel_ < 0 && refuel(this, fuel_) != 0) return stopped;
        break;
      case Code::visit:
        if (visit(this, a) != 0) return stopped;
        break;
      case Code::finish: interpreted_ += next - since_jump; return a;
      default:
        if (!calculate(step.code, a, b, result)) return gave_up;
    }
    if (!jumps) continue;
    interpreted_ += next - since_jump;
    since_jump = next = first + step.target;
    if (interpreted_ > enough) return run_native(position);  // From the start again.
  }
}

// The two words before a list hold the number that it was made from and its length.
std::int64_t Machine::list(Op source, std::int64_t n, std::int64_t address) {
  std::int64_t* items = &memory_[address];
  std::int64_t& made_from = items[-2];
  std::int64_t& count = items[-1];
  if (count > 0 && made_from == n) return count;
  made_from = n;
  if (source == Op::divisors) {
    constexpr std::int64_t steps_for_factoring = 100;
    // Pollard's rho takes about the fourth root.
    budget_.tick(std::max(steps_for_factoring, 2 * integer_root(integer_root(n))));
    list_divisors(n, divisors_);
    std::copy(divisors_.begin(), divisors_.end(), items);
    return count = std::ssize(divisors_);
  }
  std::int64_t length = 1;
  const auto number = static_cast<std::uint64_t>(n);
  for (std::uint64_t limit = 10; number >= limit; limit *= 10) ++length;
  for (auto [rest, i] = std::pair(number, length); i-- > 0; rest /= 10) {
    items[i] = static_cast<std::int64_t>(rest % 10);
  }
  return count = length;
}

std::int64_t Machine::call(Machine* self, std::int64_t function, std::int64_t a,
                           std::int64_t b) noexcept {
  const auto op = static_cast<Op>(function);
  try {
    constexpr std::int64_t steps_for_number_theory = 20;
    if (op == Op::isprime || op == Op::gcd)
      self->budget_.tick(steps_for_number_theory * (a >> 32 == 0 ? 1 : 20));
    if (op == Op::isprime) return is_prime(a) ? 1 : 0;
    if (op == Op::power) return power(a, b).value_or(no_value);
    if (op == Op::gcd) return a == no_value || b == no_value ? no_value : std::gcd(a, b);
    if (a < 0) return no_value;
    const auto bits = static_cast<std::uint64_t>(a);
    switch (op) {
      case Op::isqrt: return integer_root(a);
      case Op::popcount: return std::popcount(bits);
      case Op::bitlength: return static_cast<std::int64_t>(std::bit_width(bits));
      default: return self->list(op, a, b);
    }
  } catch (...) {
    self->failure_ = std::current_exception();
    return no_value;
  }
}

std::int64_t Machine::visit(Machine* self, std::int64_t parts) noexcept {
  try {
    return (*self->visitor_)(parts) == Next::stop ? 1 : 0;
  } catch (...) {
    self->failure_ = std::current_exception();
    return 1;
  }
}

std::int64_t Machine::refuel(Machine* self, std::int64_t fuel) noexcept {
  self->fuel_ = full_tank;
  try {
    self->budget_.tick(full_tank - fuel);
    return 0;
  } catch (...) {
    self->failure_ = std::current_exception();
    return 1;
  }
}

}  // namespace whowins::kernel
