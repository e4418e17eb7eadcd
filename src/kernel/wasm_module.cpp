// Each instruction becomes the few WebAssembly ones that do what machine.cpp does for it, and the
// browser chooses the registers. Tested against the native program in web/tests/solver.spec.ts.
#include "kernel/wasm_module.hpp"

#include <array>
#include <bit>
#include <limits>
#include <string_view>

#include "kernel/nesting.hpp"

namespace whowins::kernel {
namespace {
namespace wasm {

/// The bytes of the binary format, by their names in its specification.
enum Byte : std::uint8_t {
  unreachable = 0x00,
  block = 0x02,
  loop = 0x03,
  if_then = 0x04,
  end = 0x0B,
  br = 0x0C,
  br_if = 0x0D,
  return_now = 0x0F,
  call = 0x10,
  select = 0x1B,
  local_get = 0x20,
  local_set = 0x21,
  i64_load = 0x29,
  i64_load8_u = 0x31,
  i64_load32_s = 0x34,
  i64_store = 0x37,
  i64_store8 = 0x3C,
  i64_store32 = 0x3E,
  no_result = 0x40,
  i32_const = 0x41,
  i64_const = 0x42,
  f64_const = 0x44,
  i64_eq = 0x51,
  i64_ne = 0x52,
  i64_lt_s = 0x53,
  i64_lt_u = 0x54,
  i64_gt_s = 0x55,
  i64_le_s = 0x57,
  i64_ge_s = 0x59,
  i64_ge_u = 0x5A,
  function_type = 0x60,
  f64_gt = 0x64,
  i32_add = 0x6A,
  i32_shl = 0x74,
  i64_add = 0x7C,
  i64_sub = 0x7D,
  i64_mul = 0x7E,
  i64_type = 0x7E,
  i64_div_u = 0x80,
  i64_and = 0x83,
  i64_or = 0x84,
  i64_xor = 0x85,
  i64_shl = 0x86,
  i64_shr_s = 0x87,
  f64_abs = 0x99,
  f64_mul = 0xA2,
  i32_wrap_i64 = 0xA7,
  i64_extend_i32_u = 0xAD,
  f64_convert_i64_s = 0xB9,
};

/// A count or an index.
struct Index {
  std::size_t value;
};

/// Writes each thing as the format has it. An operand is written as the code that pushes it.
class Bytes {
 public:
  void put(const auto&... things) { (put_one(things), ...); }
  static Bytes of(const auto&... things) {
    Bytes made;
    made.put(things...);
    return made;
  }

  void put_signed(std::int64_t value) {
    for (; value < -64 || value >= 64; value >>= 7) put_low_bits(value | 0x80);
    put_low_bits(value & 0x7F);
  }

  std::vector<std::uint8_t> data;

 private:
  void put_low_bits(auto value) { data.push_back(static_cast<std::uint8_t>(value)); }
  void put_one(Byte byte) { data.push_back(byte); }
  void put_one(Index index) {
    for (; index.value >= 0x80; index.value >>= 7) put_low_bits(index.value | 0x80);
    put_low_bits(index.value);
  }
  void put_one(double value) {
    put(f64_const);
    for (int i = 0; i < 64; i += 8) put_low_bits(std::bit_cast<std::uint64_t>(value) >> i);
  }
  void put_one(const Operand& operand) {
    // The first local is the function's argument.
    if (!operand.is_constant) return put(local_get, Index{1 + std::size_t(operand.value)});
    put(i64_const);
    put_signed(operand.value);
  }
  void put_one(std::string_view name) {
    put(Index{name.size()});
    data.insert(data.end(), name.begin(), name.end());
  }
  void put_one(const Bytes& inner) {
    put(Index{inner.data.size()});
    data.insert(data.end(), inner.data.begin(), inner.data.end());
  }
};

constexpr Index call_function{0};
constexpr Index visit_function{1};
constexpr Index refuel_function{2};
constexpr Index run_function{3};

constexpr Operand word(std::int64_t value) { return {true, value}; }
using Word = std::numeric_limits<std::int64_t>;

class FunctionWriter {
 public:
  FunctionWriter(const Program& program, const WasmAddresses& addresses, std::int64_t full_tank)
      : program_(program), at_(addresses), full_tank_(full_tank) {}

  Bytes write(const Nesting& nesting) {
    out_.put(Index{1}, Index{std::size_t(fuel_.value) + 1}, i64_type);
    load(i64_load, at_.fuel, word(0));
    set(fuel_);
    stop_ = open(block);
    give_up_ = open(block);
    std::vector<std::size_t> loop_of(nesting.blocks.size());
    std::vector<std::size_t> exit_to(nesting.blocks.size());
    for (const auto& [kind, index] : nesting.items) {
      using Kind = Nesting::Item::Kind;
      if (kind == Kind::open_loop) loop_of[index] = open(loop);
      if (kind == Kind::open_exit) exit_to[index] = open(block);
      if (kind == Kind::close) close();
      if (kind != Kind::code) continue;
      const Nesting::Block& run = nesting.blocks[index];
      const auto scope_for = [&](std::size_t to) { return to > index ? exit_to[to] : loop_of[to]; };
      if (run.jumps_to) target_ = scope_for(*run.jumps_to);
      for (std::size_t i = run.begin; i < run.end; ++i) write(program_.instructions[i]);
      run.goes_on_to ? jump(br, scope_for(*run.goes_on_to)) : out_.put(unreachable);
    }
    for (const std::int64_t result : {gave_up, stopped}) {
      close();
      leave(word(result));
    }
    out_.put(end);
    return std::move(out_);
  }

 private:
  std::size_t open(Byte kind) {
    out_.put(kind, no_result);
    return ++depth_;
  }
  void close() {
    out_.put(end);
    --depth_;
  }
  void jump(Byte kind, std::size_t scope) { out_.put(kind, Index{depth_ - scope}); }
  void give_up_if(const auto&... condition) {
    out_.put(condition...);
    jump(br_if, give_up_);
  }
  void set(const Operand& place, const auto&... value) {
    out_.put(value..., local_set, Index{1 + std::size_t(place.value)});
  }

  /// The logarithm of the size of what `access` reads or writes.
  static Index width_of(Byte access) {
    return {access == i64_load || access == i64_store       ? 3U
            : access == i64_load8_u || access == i64_store8 ? 0U
                                                            : 2U};
  }
  void push_address(Byte access, std::uint32_t array, const Operand& a, const Operand& b) {
    out_.put(a, b, i64_add, i32_wrap_i64, i32_const, width_of(access), i32_shl, i32_const);
    out_.put_signed(static_cast<std::int32_t>(array));
    out_.put(i32_add);
  }
  void load(Byte access, std::uint32_t array, const Operand& a, const Operand& b = {}) {
    push_address(access, array, a, b);
    out_.put(access, width_of(access), Index{0});
  }
  void store(Byte access, const Operand& value, std::uint32_t array, const Operand& a,
             const Operand& b = {}) {
    push_address(access, array, a, b);
    out_.put(value, access, width_of(access), Index{0});
  }

  void leave(const Operand& result) {
    store(i64_store, fuel_, at_.fuel, word(0));
    out_.put(result, return_now);
  }

  static Byte comparison(Test test) {
    constexpr std::array codes{i64_eq,   i64_ne,   i64_lt_s, i64_ge_s,
                               i64_gt_s, i64_le_s, i64_lt_u, i64_ge_u};
    return codes.at(static_cast<std::size_t>(test));
  }

  /// There is no overflow flag, but a sum has wrapped if it is on the wrong side of `a`.
  void add_or_subtract(const Instruction& step) {
    const bool adds = step.code == Code::add;
    set(spare_, step.a, step.b, adds ? i64_add : i64_sub);
    if (step.b.is_constant) {
      give_up_if(spare_, step.a, (step.b.value < 0) == adds ? i64_gt_s : i64_lt_s);
    } else {
      give_up_if(step.a, spare_, i64_xor, step.b, adds ? spare_ : step.a, i64_xor, i64_and, word(0),
                 i64_lt_s);
    }
    set(step.result, spare_);
  }

  /// Flipping the bits of a negative dividend, and of its quotient, rounds down.
  void divide(const Instruction& step) {
    give_up_if(step.b, word(0), i64_le_s);
    set(spare_, step.a, word(63), i64_shr_s);
    set(spare_, step.a, spare_, i64_xor, step.b, i64_div_u, spare_, i64_xor);
    if (step.code == Code::divide) return set(step.result, spare_);
    set(step.result, step.a, spare_, step.b, i64_mul, i64_sub);
  }

  void tick(const Operand& steps) {
    set(fuel_, fuel_, steps, i64_sub);
    out_.put(fuel_, word(0), i64_lt_s);
    open(if_then);
    out_.put(word(at_.machine), fuel_, call, refuel_function, i32_wrap_i64);
    set(fuel_, word(full_tank_));
    jump(br_if, stop_);
    close();
  }

  void write(const Instruction& step) {
    const Operand& result = step.result;
    const Operand& a = step.a;
    const Operand& b = step.b;
    switch (step.code) {
      case Code::add:
      case Code::subtract: add_or_subtract(step); break;
      case Code::multiply: {
        constexpr double surely_a_word = 0x1p63 * (1 - 0x1p-50);  // Allows for three roundings.
        give_up_if(a, f64_convert_i64_s, b, f64_convert_i64_s, f64_mul, f64_abs, surely_a_word,
                   f64_gt);
        set(result, a, b, i64_mul);
        break;
      }
      case Code::divide:
      case Code::remainder: divide(step); break;
      case Code::shift_left:
        give_up_if(b, word(64), i64_ge_u);
        give_up_if(a, b, i64_shl, b, i64_shr_s, a, i64_ne);
        set(result, a, b, i64_shl);
        break;
      case Code::shift_right:
        give_up_if(b, word(64), i64_ge_u);
        set(result, a, b, i64_shr_s);
        break;
      case Code::bit_and: set(result, a, b, i64_and); break;
      case Code::bit_or: set(result, a, b, i64_or); break;
      case Code::bit_xor: set(result, a, b, i64_xor); break;
      case Code::min: set(result, a, b, a, b, i64_lt_s, select); break;
      case Code::max: set(result, a, b, a, b, i64_gt_s, select); break;
      case Code::wrapping_subtract: set(result, a, b, i64_sub); break;
      case Code::add_scaled: set(result, result, a, b, i64_mul, i64_add); break;
      case Code::copy: set(result, a); break;
      case Code::compare: set(result, a, b, comparison(step.test), i64_extend_i32_u); break;
      case Code::call:
        set(result, word(at_.machine), word(static_cast<std::int64_t>(step.function)), a, b, call,
            call_function);
        give_up_if(result, word(Word::min()), i64_eq);
        break;
      case Code::read:
        set(result, local_get, Index{0}, a, word(3), i64_shl, i64_add, i32_wrap_i64, i64_load,
            width_of(i64_load), Index{0});
        break;
      case Code::load:
        load(i64_load, at_.memory, a, b);
        set(result);
        break;
      case Code::store: store(i64_store, a, at_.memory, b); break;
      case Code::store_at: store(i64_store, result, at_.memory, a, b); break;
      case Code::fetch: {
        const std::int64_t* array = program_.arrays[static_cast<std::size_t>(b.value)];
        load(i64_load, static_cast<std::uint32_t>(reinterpret_cast<std::uintptr_t>(array)), a);
        set(result);
        break;
      }
      case Code::get_score:
        load(i64_load, at_.numbers, a);
        set(result);
        break;
      case Code::set_score: store(i64_store, b, at_.numbers, a); break;
      case Code::get_number:
        load(i64_load32_s, at_.numbers, a);
        set(result);
        break;
      case Code::set_number: store(i64_store32, b, at_.numbers, a); break;
      case Code::set_mark: store(i64_store8, b, at_.marks, a); break;
      case Code::label: break;
      case Code::jump: jump(br, target_); break;
      case Code::branch:
      case Code::branch_on_mark:
        step.code == Code::branch ? out_.put(a) : load(i64_load8_u, at_.marks, a);
        out_.put(b, comparison(step.test));
        jump(br_if, target_);
        break;
      case Code::tick: tick(a); break;
      case Code::visit:
        out_.put(word(at_.machine), a, call, visit_function, i32_wrap_i64);
        jump(br_if, stop_);
        break;
      case Code::finish: leave(a); break;
    }
  }

  const Program& program_;
  WasmAddresses at_;
  std::int64_t full_tank_;
  Operand spare_{false, program_.register_count};
  Operand fuel_{false, program_.register_count + 1};
  Bytes out_;
  // A scope is named by how many are open around its inside.
  std::size_t depth_ = 0;
  std::size_t stop_ = 0;
  std::size_t give_up_ = 0;
  std::size_t target_ = 0;  // Of the jump that ends the block at hand.
};

}  // namespace wasm
}  // namespace

std::vector<std::uint8_t> to_wasm_module(const Program& program, const WasmAddresses& addresses,
                                         std::int64_t full_tank) {
  using std::string_view;
  using wasm::Bytes;
  using wasm::Index;
  constexpr std::size_t longest_program = 20'000;  // Browsers allow 50,000 locals.
  if (program.instructions.size() > longest_program) return {};
  const std::optional<Nesting> nesting = nest(program);
  if (!nesting) return {};
  const Bytes code = wasm::FunctionWriter(program, addresses, full_tank).write(*nesting);

  // Type i takes i words, and returns one.
  constexpr std::size_t type_count = 5;
  Bytes types = Bytes::of(Index{type_count});
  for (std::size_t words = 0; words < type_count; ++words) {
    types.put(wasm::function_type, Index{words});
    types.data.insert(types.data.end(), words, wasm::i64_type);
    types.put(Index{1}, wasm::i64_type);
  }
  constexpr string_view host = "host";
  constexpr Index a_function{0};
  constexpr Index a_memory{2};
  Bytes imports = Bytes::of(Index{4});
  imports.put(host, string_view("call"), a_function, Index{4});
  imports.put(host, string_view("visit"), a_function, Index{2});
  imports.put(host, string_view("refuel"), a_function, Index{2});
  imports.put(host, string_view("memory"), a_memory, Index{0}, Index{0});  // Of any size.

  Bytes module{{0, 'a', 's', 'm', 1, 0, 0, 0}};
  module.put(Index{1}, types, Index{2}, imports);
  module.put(Index{3}, Bytes::of(Index{1}, Index{1}));  // One function, of type 1.
  module.put(Index{7}, Bytes::of(Index{1}, string_view("run"), a_function, wasm::run_function));
  module.put(Index{10}, Bytes::of(Index{1}, code));
  return std::move(module.data);
}

}  // namespace whowins::kernel
