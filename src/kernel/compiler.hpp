#pragma once

#include <map>
#include <set>
#include <span>

#include "kernel/program.hpp"
#include "shape/loop_stops.hpp"

namespace whowins::kernel {

/// A number, or a stretch of a list that is stored or else in memory.
struct Value {
  int depth = 0;
  Operand first{};  // The number, or the place of the first item among all those of its depth.
  Operand count{};
  StoredList* stored = nullptr;
  std::int64_t address = 0;
  Operand width{};  // Of the rows of a list in memory.
};

/// Writes a `Program` over a position of the bound rules, one expression or clause at a time.
class Compiler {
 public:
  /// The first `output_count` words of memory are the caller's.
  Compiler(const rules::Rules& rules, std::int64_t output_count, Budget& budget);

  Operand value(const rules::Expr& expr);
  /// Jumps to `target` when the truth of `condition` is `wanted`.
  void jump_if(const rules::Expr& condition, bool wanted, Label target);
  void bind(rules::Slot slot, const Value& bound);
  /// Counts up to just before `end`.
  void repeat(Operand first, Operand end, FunctionRef<void(Operand, Label)> body);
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
  /// These two are for coordinates of any type.
  std::vector<Value> target_of(const std::vector<rules::Expr>& part);
  void jump_unless_in_range(const std::vector<Value>& coordinates, Label target);
  /// Adds the value, packed, to the `size` words of output so far.
  void pack(const Value& packed, Operand size, std::int64_t room);

  /// Where they are all numbers.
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
  void give_up_if(Operand a, Test test, Operand b) { branch(a, test, b, give_up_); }
  static Operand constant(std::int64_t value) { return {true, value}; }

  /// The address of so many words of memory, all 0 at first.
  std::int64_t allocate(std::int64_t words);
  Program take_program();

 private:
  /// Given an item, and the label that goes on to the next.
  using ItemBody = FunctionRef<void(const Value&, Label)>;
  /// A list being made, and how many words it has.
  struct Draft {
    Value list;
    Operand size;
  };

  void jump_unless_allowed(const Value& given, const rules::Declaration& declared, Operand column,
                           Label target);
  void jump_unless_between(Operand number, const rules::Interval& ends, Label target);
  Operand arithmetic(const rules::Node& node);
  Operand power(const rules::Expr& base, const rules::Expr& exponent);
  Value powers_of(std::int64_t base, std::int64_t least_count);
  std::pair<Operand, Operand> sides_of(const rules::Node& comparison);
  Operand call(rules::Op function, Operand a, Operand b);
  Operand aggregate(const rules::Node& node);
  void fold_digits(const rules::Node& node, Operand result, FunctionRef<void(Label)> fold);
  Operand load(std::int64_t address) { return compute(Code::load, constant(0), constant(address)); }
  void jump_if_member(const rules::Node& node, bool wanted, Label target);
  void under(const std::vector<rules::Clause>& clauses, FunctionRef<void(Label)> body);
  void run_clauses(const std::vector<rules::Clause>& clauses, std::size_t index, Label next,
                   FunctionRef<void(Label)> body);
  [[nodiscard]] const rules::Node* range_to_unroll(const rules::MoveRule& move) const;
  void loop(const rules::Expr& source, FunctionRef<void(Operand, Label)> body);
  void count_in_batches(Operand first, Operand last, std::int64_t step,
                        FunctionRef<void(Operand, Label)> body);
  void tick(Operand steps) { emit({.code = Code::tick, .a = steps}); }
  void count_up(Operand first, Operand last, Operand step, FunctionRef<void(Operand, Label)> body);
  void loop_over_digits_in_any_order(Operand number, FunctionRef<void(Operand, Label)> body);

  // In list_reading.cpp.
  /// Gives up, and returns a stand-in.
  Value give_up_with(int depth);
  Operand plus(Operand a, Operand b);
  Operand fetch(const Array& array, Operand a, Operand b = {});
  Value stored(const rules::Node& data);
  Value any_value(const rules::Expr& expr);
  Value list_value(const rules::Node& node);
  Value chosen_item(const rules::Node& node);
  Value checked_item(const Value& list, Operand index);
  Value item(const Value& list, Operand index);
  Value slice(Value list, Operand first, Operand end);
  void for_each_item(const Value& list, ItemBody body);
  void for_each_value(const rules::Expr& source, ItemBody body);
  void for_each_neighbour(const rules::Node& node, ItemBody body);
  void for_each_run(const Value& list, ItemBody body);
  Operand bucket_of(const StoredList::Buckets& buckets, const std::vector<Operand>& key);
  /// The rows themselves of `for_each_candidate`, for a table that may be a slice.
  void for_each_candidate_row(const Value& table, const StoredList::Keys& keys, Operand key,
                              ItemBody body);
  /// Visits, in order, the index of each row of a stored table that has the key, and a few others.
  void for_each_candidate(const Value& table, const StoredList::Keys& keys,
                          const std::vector<Operand>& key, FunctionRef<void(Operand, Label)> body);
  /// The same where the key is a whole row.
  void for_each_candidate(const Value& table, const Value& row,
                          FunctionRef<void(Operand, Label)> body);
  /// These three write nothing, and are false, unless the rules have their shape.
  bool loop_by_lookup(std::span<const rules::Clause> clauses, ItemBody body);
  bool loop_by_derived_key(std::span<const rules::Clause> clauses, ItemBody body);
  bool fold_by_lookup(const rules::Node& node, Code fold, Operand result);
  /// The terms of an aggregate, if they are a stretch of some list.
  std::optional<Value> terms_of(const rules::Node& node);
  /// Goes straight on where they are equal.
  void jump_by_order(const Value& a, const Value& b, Label is_less, Label is_greater);
  Operand order(const rules::Node& node);
  void jump_if_listed(const Value& wanted, const rules::Expr& source, Label found);

  // In list_making.cpp.
  Value listed_by_the_machine(const rules::Node& source);
  Value literal(const rules::Node& list);
  Value built(const rules::Node& node);
  Draft begin_list(int depth);
  void add_word(Operand word, Operand size, std::int64_t address, std::int64_t room);
  void add_item(const Draft& draft, const Value& added);
  void add_items(const Draft& draft, const rules::Node& node);
  void add_all_but_one(const Draft& draft, const rules::Node& node);
  void sort(const Value& list);
  void for_each_subset(const rules::Node& node, ItemBody body);
  /// Reads from the position at `cursor`, and moves that on.
  Value unpacked(int depth, Operand cursor);

  const rules::Rules& rules_;
  Budget& budget_;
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
  std::map<rules::Slot, Value> lists_;
  std::vector<Value> position_;
  std::map<std::pair<const Datum*, std::size_t>, std::shared_ptr<StoredList>> stored_;
  std::set<const Array*> fetched_;
  std::map<const rules::Clause*, std::int64_t> remembered_;  // Addresses.
  std::map<Array, std::int64_t> constant_lists_;
  std::map<std::pair<rules::Op, std::int64_t>, std::int64_t> lists_by_register_;
};

}  // namespace whowins::kernel
