// Each instruction becomes the few x86-64 ones that do what machine.cpp does for it, and asmjit
// chooses the registers. Tested in tests/kernel/kernels_test.cpp.
#include "kernel/native_code.hpp"

#ifdef WHOWINS_NATIVE_CODE

#include <asmjit/x86.h>

#include <algorithm>
#include <array>
#include <bit>
#include <deque>
#include <functional>

namespace whowins::kernel {

namespace x86 = asmjit::x86;

class NativeCode::Translator {
 public:
  explicit Translator(Machine& machine) : machine_(machine) {}

  Machine::Entry translate() {
    asmjit::CodeHolder code;
    ErrorCatcher errors;
    code.init(runtime_.environment());
    code.setErrorHandler(&errors);
    code.attach(&out_);
    begin();
    for (const Instruction& instruction : machine_.program_.instructions) write(instruction);
    for (const std::function<void()>& rare : rarely_run_) rare();
    leave_at(give_up_, gave_up);
    leave_at(stop_, stopped);
    out_.endFunc();
    out_.finalize();
    Machine::Entry entry = nullptr;
    return errors.failed || runtime_.add(&entry, &code) != asmjit::kErrorOk ? nullptr : entry;
  }

 private:
  struct ErrorCatcher : asmjit::ErrorHandler {
    void handleError(asmjit::Error /*error*/, const char* /*message*/,
                     asmjit::BaseEmitter* /*origin*/) override {
      failed = true;
    }
    bool failed = false;
  };

  void begin() {
    asmjit::FuncNode* function = out_.addFunc(asmjit::FuncSignatureT<std::int64_t, const void*>());
    position_ = out_.newIntPtr();
    function->setArg(0, position_);
    for (std::int64_t i = 0; i < machine_.program_.register_count; ++i) {
      registers_.push_back(out_.newInt64());
    }
    for (Label i = 0; i < machine_.program_.label_count; ++i) labels_.push_back(out_.newLabel());
    give_up_ = out_.newLabel();
    stop_ = out_.newLabel();
    marks_ = address(machine_.table_.marks);
    numbers_ = address(machine_.table_.numbers);
    hold_arrays();
    fuel_ = out_.newInt64();
    out_.mov(fuel_, x86::qword_ptr(address(&machine_.fuel_)));
  }

  /// Arrays that lie near each other share a register.
  void hold_arrays() {
    std::vector<std::pair<x86::Gp, std::intptr_t>> bases;
    for (const std::int64_t* array : machine_.program_.arrays) {
      const auto place = reinterpret_cast<std::intptr_t>(array);
      const auto near = std::ranges::find_if(
          bases, [&](const auto& base) { return asmjit::Support::isInt32(place - base.second); });
      const auto& base = near != bases.end() ? *near : bases.emplace_back(address(array), place);
      arrays_.emplace_back(base.first, static_cast<std::int32_t>(place - base.second));
    }
  }

  x86::Gp address(const void* pointer) {
    const x86::Gp held = out_.newIntPtr();
    out_.mov(held, asmjit::imm(pointer));
    return held;
  }

  void leave(std::int64_t result) {
    out_.mov(x86::qword_ptr(address(&machine_.fuel_)), fuel_);
    out_.ret(in_register({true, result}));
  }
  void leave_at(const asmjit::Label& label, std::int64_t result) {
    out_.bind(label);
    leave(result);
  }

  x86::Gp in_register(const Operand& operand) {
    if (!operand.is_constant) return registers_[static_cast<std::size_t>(operand.value)];
    const x86::Gp held = out_.newInt64();
    out_.mov(held, operand.value);
    return held;
  }

  /// `instruction left, right`, with `right` as an immediate where it fits in one.
  void binary(asmjit::InstId instruction, const x86::Gp& left, const Operand& right) {
    if (right.is_constant && asmjit::Support::isInt32(right.value)) {
      out_.emit(instruction, left, asmjit::imm(right.value));
    } else {
      out_.emit(instruction, left, in_register(right));
    }
  }

  x86::CondCode compare(const Instruction& step) {
    using Is = x86::CondCode;
    constexpr std::array codes{Is::kE, Is::kNE, Is::kL, Is::kGE, Is::kG, Is::kLE, Is::kB, Is::kAE};
    binary(x86::Inst::kIdCmp, in_register(step.a), step.b);
    return codes[static_cast<std::size_t>(step.test)];
  }

  template <typename... Args>
  x86::Gp invoke(std::int64_t (*function)(Machine*, Args...) noexcept,
                 const std::array<x86::Gp, sizeof...(Args)>& arguments) {
    const x86::Gp self = address(&machine_);
    const x86::Gp result = out_.newInt64();
    asmjit::InvokeNode* node = nullptr;
    out_.invoke(&node, asmjit::imm(reinterpret_cast<void*>(function)),
                asmjit::FuncSignatureT<std::int64_t, void*, Args...>());
    node->setArg(0, self);
    for (std::size_t i = 0; i < arguments.size(); ++i) node->setArg(i + 1, arguments[i]);
    node->setRet(0, result);
    return result;
  }

  void stop_unless_zero(const x86::Gp& answer) {
    out_.test(answer, answer);
    out_.jnz(stop_);
  }

  /// Multiplies by a rounded-up reciprocal, which is exact below 2^63 (Granlund and Montgomery).
  /// Flipping the bits of a negative dividend, and of its quotient, rounds down.
  void divide_by_constant(const Instruction& step, const x86::Gp& result) {
    const auto divisor = static_cast<std::uint64_t>(step.b.value);
    const auto bits = static_cast<int>(std::bit_width(divisor - 1));
    const auto reciprocal =
        static_cast<std::uint64_t>(((__uint128_t{1} << (63 + bits)) - 1) / divisor + 1);
    const x86::Gp sign = out_.newInt64();
    const x86::Gp low = out_.newInt64();
    const x86::Gp quotient = out_.newInt64();
    out_.mov(sign, result);
    out_.sar(sign, 63);
    out_.mov(low, result);
    out_.xor_(low, sign);
    out_.mul(quotient, low, in_register({true, static_cast<std::int64_t>(reciprocal)}));
    out_.shr(quotient, bits - 1);
    out_.xor_(quotient, sign);
    if (step.code == Code::divide) {
      out_.mov(result, quotient);
    } else {
      binary(x86::Inst::kIdImul, quotient, step.b);
      out_.sub(result, quotient);
    }
  }

  void divide(const Instruction& step, const x86::Gp& result) {
    if (step.b.is_constant && step.b.value > 1) return divide_by_constant(step, result);
    const x86::Gp divisor = in_register(step.b);
    const x86::Gp rest = out_.newInt64();
    const x86::Gp borrow = out_.newInt64();
    out_.test(divisor, divisor);
    out_.jle(give_up_);
    out_.cqo(rest, result);
    out_.idiv(rest, result, divisor);
    out_.mov(borrow, rest);
    out_.sar(borrow, 63);  // -1 where the processor rounded up.
    if (step.code == Code::remainder) {
      out_.and_(borrow, divisor);
      out_.mov(result, rest);
    }
    out_.add(result, borrow);
  }

  void shift(const Instruction& step, const x86::Gp& result) {
    const bool is_plain = step.b.is_constant && 0 <= step.b.value && step.b.value < 64;
    const x86::Gp count = is_plain ? x86::Gp() : in_register(step.b);
    if (!is_plain) {
      out_.cmp(count, 63);
      out_.ja(give_up_);
    }
    const auto by_count = [&](bool is_left, const x86::Gp& target) {
      const asmjit::InstId classic = is_left ? x86::Inst::kIdShl : x86::Inst::kIdSar;
      if (is_plain) {
        out_.emit(classic, target, asmjit::imm(step.b.value));
      } else if (asmjit::CpuInfo::host().features().x86().hasBMI2()) {
        out_.emit(is_left ? x86::Inst::kIdShlx : x86::Inst::kIdSarx, target, target, count);
      } else {
        out_.emit(classic, target, count.r8());
      }
    };
    by_count(step.code == Code::shift_left, result);
    if (step.code == Code::shift_right) return;
    const x86::Gp back = out_.newInt64();
    out_.mov(back, result);
    by_count(false, back);
    binary(x86::Inst::kIdCmp, back, step.a);
    out_.jne(give_up_);
  }

  /// The operations that start from `result = a`.
  void arithmetic(const Instruction& step) {
    const x86::Gp result = in_register(step.result);
    if (step.a.is_constant) {
      out_.mov(result, step.a.value);
    } else if (step.a.value != step.result.value) {
      out_.mov(result, in_register(step.a));
    }
    const auto checked = [&](asmjit::InstId instruction) {
      binary(instruction, result, step.b);
      out_.jo(give_up_);
    };
    switch (step.code) {
      case Code::add: return checked(x86::Inst::kIdAdd);
      case Code::subtract: return checked(x86::Inst::kIdSub);
      case Code::multiply: return checked(x86::Inst::kIdImul);
      case Code::divide:
      case Code::remainder: return divide(step, result);
      case Code::shift_left:
      case Code::shift_right: return shift(step, result);
      case Code::bit_and: return binary(x86::Inst::kIdAnd, result, step.b);
      case Code::bit_or: return binary(x86::Inst::kIdOr, result, step.b);
      case Code::bit_xor: return binary(x86::Inst::kIdXor, result, step.b);
      case Code::wrapping_subtract: return binary(x86::Inst::kIdSub, result, step.b);
      case Code::min:
      case Code::max: {
        const x86::Gp other = in_register(step.b);
        out_.cmp(result, other);
        out_.cmov(step.code == Code::min ? x86::CondCode::kG : x86::CondCode::kL, result, other);
        return;
      }
      default: return;
    }
  }

  /// False unless the processor has an instruction for the function.
  bool count_bits(const Instruction& step) {
    const auto& features = asmjit::CpuInfo::host().features().x86();
    const bool counts_ones = step.function == rules::Op::popcount && features.hasPOPCNT();
    if (!counts_ones && (step.function != rules::Op::bitlength || !features.hasLZCNT()))
      return false;
    const x86::Gp number = in_register(step.a);
    const x86::Gp result = in_register(step.result);
    out_.test(number, number);
    out_.js(give_up_);
    out_.emit(counts_ones ? x86::Inst::kIdPopcnt : x86::Inst::kIdLzcnt, result, number);
    if (!counts_ones) {
      out_.neg(result);
      out_.add(result, 64);
    }
    return true;
  }

  void tick(const Operand& steps) {
    const asmjit::Label empty = out_.newLabel();
    const asmjit::Label resume = out_.newLabel();
    binary(x86::Inst::kIdSub, fuel_, steps);
    out_.jl(empty);
    out_.bind(resume);
    rarely_run_.emplace_back([this, empty, resume] {
      out_.bind(empty);
      const x86::Gp failed = invoke(Machine::refuel, {fuel_});
      out_.mov(fuel_, Machine::full_tank);
      stop_unless_zero(failed);
      out_.jmp(resume);
    });
  }

  void write(const Instruction& step) {
    switch (step.code) {
      case Code::add_scaled: {
        Operand term = step.a;
        if (step.b.value != 1) {
          term = {false, std::ssize(registers_)};
          registers_.push_back(out_.newInt64());
          out_.mov(registers_.back(), in_register(step.a));
          binary(x86::Inst::kIdImul, registers_.back(), step.b);
        }
        binary(x86::Inst::kIdAdd, in_register(step.result), term);
        break;
      }
      case Code::compare: {
        const x86::Gp flag = out_.newInt64();
        out_.xor_(flag.r32(), flag.r32());
        out_.set(compare(step), flag.r8());
        out_.mov(in_register(step.result), flag);
        break;
      }
      case Code::call: {
        if (count_bits(step)) break;
        const Operand function{true, static_cast<std::int64_t>(step.function)};
        const x86::Gp result = in_register(step.result);
        out_.mov(result, invoke(Machine::call,
                                {in_register(function), in_register(step.a), in_register(step.b)}));
        out_.cmp(result, 1);  // Overflows for `no_value` alone.
        out_.jo(give_up_);
        break;
      }
      case Code::read:
        out_.mov(in_register(step.result),
                 step.a.is_constant ? x86::qword_ptr(position_, static_cast<int>(8 * step.a.value))
                                    : x86::qword_ptr(position_, in_register(step.a), 3));
        break;
      case Code::fetch: {
        const auto [base, offset] = arrays_[static_cast<std::size_t>(step.b.value)];
        out_.mov(in_register(step.result), x86::qword_ptr(base, in_register(step.a), 3, offset));
        break;
      }
      case Code::get_score:
        out_.mov(in_register(step.result), x86::qword_ptr(numbers_, in_register(step.a), 3));
        break;
      case Code::set_score:
        out_.mov(x86::qword_ptr(numbers_, in_register(step.a), 3), in_register(step.b));
        break;
      case Code::load: {
        const x86::Gp items = address(&machine_.memory_[step.b.value]);
        out_.mov(in_register(step.result), x86::qword_ptr(items, in_register(step.a), 3));
        break;
      }
      case Code::store: {
        const x86::Gp value = in_register(step.a);
        out_.mov(x86::qword_ptr(address(&machine_.memory_[step.b.value])), value);
        break;
      }
      case Code::store_at: {
        const x86::Gp items = address(&machine_.memory_[step.b.value]);
        out_.mov(x86::qword_ptr(items, in_register(step.a), 3), in_register(step.result));
        break;
      }
      case Code::get_number:
        out_.movsxd(in_register(step.result), x86::dword_ptr(numbers_, in_register(step.a), 2));
        break;
      case Code::set_number:
        out_.mov(x86::dword_ptr(numbers_, in_register(step.a), 2), in_register(step.b).r32());
        break;
      case Code::set_mark:
        step.b.is_constant
            ? out_.mov(x86::byte_ptr(marks_, in_register(step.a)), step.b.value)
            : out_.mov(x86::byte_ptr(marks_, in_register(step.a)), in_register(step.b).r8());
        break;
      case Code::label: out_.bind(labels_[step.label]); break;
      case Code::jump: out_.jmp(labels_[step.label]); break;
      case Code::branch: out_.j(compare(step), labels_[step.label]); break;
      case Code::branch_on_mark:
        out_.cmp(x86::byte_ptr(marks_, in_register(step.a)), step.b.value);
        out_.j(step.test == Test::equal ? x86::CondCode::kE : x86::CondCode::kNE,
               labels_[step.label]);
        break;
      case Code::tick: return tick(step.a);
      case Code::visit: return stop_unless_zero(invoke(Machine::visit, {in_register(step.a)}));
      case Code::finish: return leave(step.a.value);
      default: return arithmetic(step);
    }
  }

  Machine& machine_;
  asmjit::JitRuntime runtime_;
  x86::Compiler out_;
  x86::Gp position_;
  x86::Gp marks_;
  x86::Gp numbers_;
  x86::Gp fuel_;
  std::vector<std::pair<x86::Gp, std::int32_t>> arrays_;  // Each is a base and an offset.
  std::vector<x86::Gp> registers_;
  std::vector<asmjit::Label> labels_;
  asmjit::Label give_up_;
  asmjit::Label stop_;
  std::deque<std::function<void()>> rarely_run_;
};

NativeCode::NativeCode(Machine& machine) {
  constexpr std::size_t longest_program = 20'000;  // Choosing registers takes quadratic memory.
  if (machine.program_.instructions.size() > longest_program) return;
  translator_ = std::make_unique<Translator>(machine);
  entry_ = translator_->translate();
}

NativeCode::~NativeCode() = default;

}  // namespace whowins::kernel

#elif !defined(__EMSCRIPTEN__)

namespace whowins::kernel {

class NativeCode::Translator {};

NativeCode::NativeCode(Machine& /*machine*/) {}
NativeCode::~NativeCode() = default;

}  // namespace whowins::kernel

#endif
