#pragma once

#include <map>

#include "kernel/program.hpp"
#include "shape/loop_stops.hpp"

namespace whowins::kernel {

/// Writes a `Program` over a position of the bound rules, one expression or clause at a time.
class Compiler {
 public:
  /// The first `output_count` words of memory are the caller's.
  Compiler(const rules::Rules& rules, std::int64_t output_count, Budget& budget);

  Operand value(const rules::Expr& expr);
  /// Jumps to `target` when the truth of `condition` is `wanted`.
  void jump_if(const rules::Expr& condition, bool wanted, Label target);
  /// Writes `body` once, to run for each choice that the move's clauses allow. It is given the
  /// label that goes on to the next choice. Choices whose targets are out of range may be left out.
  void for_each_choice(const rules::MoveRule& move, FunctionRef<void(Label)> body);
  /// The same for just the choice last remembered, if the clauses allow it here. It writes nothing
  /// for a move whose choices are few, or not from ranges.
  void for_remembered_choice(const rules::MoveRule& move, FunctionRef<void(Label)> body);
  /// Call it inside `for_each_choice`.
  void remember_choice(const rules::MoveRule& move);
  /// The coordinates of each part that the move leaves. Call it inside `for_each_choice`.
  std::vector<std::vector<Operand>> parts_of(const rules::MoveRule& rule);
  /// Jumps to `target` unless these values of the coordinates are in the declared ranges.
  void jump_unless_in_range(const std::vector<Operand>& coordinates, Label target);

  [[nodiscard]] const std::vector<Operand>& coordinates() const { return coordinates_; }
  Label new_label() { return program_.label_count++; }
  void place(Label label) { emit({.code = Code::label, .label = label}); }
  void jump(Label label) { emit({.code = Code::jump, .label = label}); }
  void branch(Operand a, Test test, Operand b, Label label);
  /// Puts what `write` writes at `label`, out of the way of the hot loops. It must end in a jump.
  void aside(Label label, FunctionRef<void()> write);
  /// `a CODE b`, in a new register unless it is arithmetic on constants.
  Operand compute(Code code, Operand a, Operand b = {});
  void assign(Operand target, Operand source) { emit({Code::copy, target, source}); }
  void store(std::int64_t address, Operand source) {
    emit({Code::store, {}, source, constant(address)});
  }
  void finish(std::int64_t result) { emit({.code = Code::finish, .a = constant(result)}); }
  void emit(const Instruction& instruction);
  static Operand constant(std::int64_t value) { return {true, value}; }

  /// The address of so many words of memory, all 0 at first.
  std::int64_t allocate(std::int64_t words);
  Program take_program();

 private:
  /// Items in memory.
  struct Items {
    std::int64_t address;
    Operand count;
  };

  Operand arithmetic(const rules::Node& node);
  Operand power(const rules::Expr& base, const rules::Expr& exponent);
  Items powers_of(std::int64_t base, std::int64_t least_count);
  std::pair<Operand, Operand> sides_of(const rules::Node& comparison);
  Operand call(rules::Op function, Operand a, Operand b);
  Operand aggregate(const rules::Node& node);
  void fold_digits(const rules::Node& node, Operand result, FunctionRef<void(Label)> fold);
  Operand load(std::int64_t address) { return compute(Code::load, constant(0), constant(address)); }
  Operand item_at(const Items& items, Operand index);
  Items items_of(const rules::Expr& source);
  void jump_if_member(const rules::Node& node, bool wanted, Label target);
  void under(const std::vector<rules::Clause>& clauses, FunctionRef<void(Label)> body);
  void run_clauses(const std::vector<rules::Clause>& clauses, std::size_t index, Label next,
                   FunctionRef<void(Label)> body);
  [[nodiscard]] const rules::Node* range_to_unroll(const rules::MoveRule& move) const;
  void loop(const rules::Expr& source, FunctionRef<void(Operand, Label)> body);
  void count_in_ones(Operand first, Operand last, FunctionRef<void(Operand, Label)> body);
  void tick(Operand steps) { emit({.code = Code::tick, .a = steps}); }
  void count_up(Operand first, Operand last, Operand step, FunctionRef<void(Operand, Label)> body);
  void loop_over_digits_in_any_order(Operand number, FunctionRef<void(Operand, Label)> body);

  const rules::Rules& rules_;
  Meter meter_;
  Program program_;
  std::vector<Instruction> aside_;
  Label give_up_;
  shape::LoopStops stops_;                 // Of the move being written.
  const rules::Node* unrolled_ = nullptr;  // One of its ranges.
  std::int64_t loop_count_ = 0;
  bool order_matters_ = true;  // For the loops now being written.
  std::vector<Operand> coordinates_;
  std::map<rules::Slot, Operand> variables_;
  std::map<const rules::Clause*, std::int64_t> remembered_;  // Addresses.
  std::map<const rules::Node*, std::int64_t> constant_lists_;
  std::map<std::pair<rules::Op, std::int64_t>, std::int64_t> lists_by_register_;
};

}  // namespace whowins::kernel
