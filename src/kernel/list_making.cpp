// The compiler's work on lists that the rules make. Each place that makes one has its own room in
// memory, which is enough because nothing recurses. A made list holds numbers, or rows of one
// length; for any other the program gives up. Tested in tests/kernel/list_kernels_test.cpp.
#include <algorithm>
#include <utility>

#include "kernel/compiler.hpp"

namespace whowins::kernel {
namespace {

using rules::Expr;
using rules::Node;
using rules::Op;

constexpr std::int64_t words_for_a_list = 1 << 12;
constexpr std::int64_t most_digits = 19;
constexpr std::int64_t most_divisors = 161'280;  // Of any number below 2^63 (OEIS A002183).

}  // namespace

Value Compiler::listed_by_the_machine(const Node& source) {
  // Loops over the same register share their room, where the machine keeps its last list.
  const Operand argument = value(source.operands[0]);
  const std::int64_t room = 2 + (source.op == Op::digits ? most_digits : most_divisors);
  const auto [entry, is_new] = lists_by_register_.try_emplace(
      {source.op, argument.is_constant ? -program_.register_count : argument.value}, 0);
  if (is_new) entry->second = allocate(room) + 2;
  return {.depth = 1,
          .count = call(source.op, argument, constant(entry->second)),
          .address = entry->second};
}

Value Compiler::literal(const Node& list) {
  const std::vector<Expr>& items = list.operands;
  const auto is_word = [](const Expr& expr) { return is_number(expr) && expr->value.is_word(); };
  Value made{.depth = 1, .count = constant(std::ssize(items)), .address = program_.memory_size};
  if (!std::ranges::all_of(items, is_word)) {
    std::int64_t next = allocate(made.count.value);
    for (const Expr& number : items) store(next++, value(number));
    return made;
  }
  Array numbers;
  for (const Expr& number : items) numbers.push_back(number->value.word());
  const auto [entry, is_new] = constant_lists_.try_emplace(numbers, made.address);
  if (is_new) {
    for (const std::int64_t number : numbers)
      program_.initial_memory.emplace_back(allocate(1), number);
  }
  made.address = entry->second;
  return made;
}

Compiler::Draft Compiler::begin_list(int depth) {
  if (depth > 2) give_up_with(0);
  meter_.add(sizeof(std::int64_t) * words_for_a_list);
  const auto counter = [&] { return compute(Code::copy, constant(0)); };
  const Operand size = counter();
  return {{.depth = depth,
           .count = depth == 1 ? size : counter(),
           .address = allocate(words_for_a_list),
           .width = depth == 1 ? constant(0) : counter()},
          size};
}

void Compiler::add_word(Operand word, Operand size, std::int64_t address, std::int64_t room) {
  branch(size, Test::greater_equal, constant(room), give_up_);
  emit({Code::store_at, word, size, constant(address)});
  emit({Code::add_scaled, size, constant(1), constant(1)});
}

void Compiler::add_item(const Draft& draft, const Value& added) {
  const Value& list = draft.list;
  if (added.depth + 1 != list.depth || list.depth > 2) {
    give_up_with(0);
    return;
  }
  const auto add_number = [&](const Value& number, Label) {
    add_word(number.first, draft.size, list.address, words_for_a_list);
  };
  if (list.depth == 1) return add_number(added, 0);
  const Label fits = new_label();
  branch(list.width, Test::equal, added.count, fits);
  branch(list.count, Test::not_equal, constant(0), give_up_);
  assign(list.width, added.count);
  place(fits);
  branch(list.count, Test::greater_equal, constant(words_for_a_list), give_up_);
  emit({Code::add_scaled, list.count, constant(1), constant(1)});
  repeat(constant(0), added.count,
         [&](Operand index, Label next) { add_number(item(added, index), next); });
}

Value Compiler::built(const Node& node) {
  const Draft draft = begin_list(node.type.depth);
  const bool mattered = std::exchange(order_matters_, true);
  add_items(draft, node);
  order_matters_ = mattered;
  if (node.op == Op::sorted) sort(draft.list);
  return draft.list;
}

void Compiler::add_items(const Draft& draft, const Node& node) {
  const std::vector<Expr>& operands = node.operands;
  const auto add = [&](const Value& each, Label) { add_item(draft, each); };
  const auto add_all = [&](const Expr& list) {
    // A sorted part needs room of its own.
    const bool is_direct = list->op == Op::join || list->op == Op::comprehension ||
                           list->op == Op::list || list->op == Op::remove ||
                           list->op == Op::replace;
    is_direct ? add_items(draft, *list) : for_each_value(list, add);
  };
  switch (node.op) {
    case Op::list:
      for (const Expr& each : operands) add_item(draft, any_value(each));
      return;
    case Op::join:
    case Op::sorted: std::ranges::for_each(operands, add_all); return;
    case Op::comprehension:
      return under(node.clauses, [&](Label) { add_item(draft, any_value(operands[0])); });
    case Op::choice: {
      const Label otherwise = new_label();
      const Label done = new_label();
      jump_if(operands[0], false, otherwise);
      add_all(operands[1]);
      jump(done);
      place(otherwise);
      add_all(operands[2]);
      return place(done);
    }
    case Op::range:
    case Op::primes:
    case Op::neighbours: return for_each_value(make(Node(node)), add);
    case Op::reversed: {
      const Value list = any_value(operands[0]);
      const Operand last = compute(Code::subtract, list.count, constant(1));
      return repeat(constant(0), list.count, [&](Operand index, Label) {
        add_item(draft, item(list, compute(Code::subtract, last, index)));
      });
    }
    case Op::remove:
    case Op::replace:
    case Op::without: return add_all_but_one(draft, node);
    default: give_up_with(0);
  }
}

void Compiler::add_all_but_one(const Draft& draft, const Node& node) {
  const Value list = any_value(node.operands[0]);
  const Value chosen = any_value(node.operands[1]);
  Operand gap = chosen.first;
  if (node.op == Op::without) {
    const Label found = new_label();
    gap = compute(Code::copy, list.count);
    repeat(constant(0), list.count, [&](Operand index, Label next) {
      jump_by_order(item(list, index), chosen, next, next);
      assign(gap, index);
      jump(found);
    });
    place(found);
  } else {
    branch(gap, Test::not_below, list.count, give_up_);
  }
  const auto add_at = [&](Operand index, Label) { add_item(draft, item(list, index)); };
  repeat(constant(0), gap, add_at);
  if (node.op == Op::replace) add_item(draft, any_value(node.operands[2]));
  repeat(plus(gap, constant(1)), list.count, add_at);
}

// By insertion, since a move leaves a sorted position nearly in order.
void Compiler::sort(const Value& list) {
  const Operand width = list.depth == 1 ? constant(1) : list.width;
  const Operand address = constant(list.address);
  repeat(constant(1), list.count, [&](Operand index, Label next) {
    const Label sinks = new_label();
    const Label swaps = new_label();
    const Operand at = compute(Code::copy, index);
    place(sinks);
    const Operand before = compute(Code::subtract, at, constant(1));
    jump_by_order(item(list, before), item(list, at), next, swaps);
    jump(next);
    place(swaps);
    const Operand start = compute(Code::multiply, before, width);
    repeat(start, plus(start, width), [&](Operand left, Label) {
      const Operand right = plus(left, width);
      const Operand kept = compute(Code::load, left, address);
      emit({Code::store_at, compute(Code::load, right, address), left, address});
      emit({Code::store_at, kept, right, address});
    });
    assign(at, before);
    branch(at, Test::greater, constant(0), sinks);
  });
}

// The places that are left out are the bits of a number, with the first place highest. So the
// evaluator's order is that of the rising numbers with so many bits (Gosper, HAKMEM 175).
void Compiler::for_each_subset(const Node& node, ItemBody body) {
  constexpr std::int64_t most_places = 60;
  const Value list = any_value(node.operands[0]);
  Operand fewest = constant(0);
  Operand most = list.count;
  if (node.operands.size() > 1) {
    const Operand wanted = value(node.operands[1]);
    fewest = compute(Code::max, wanted, fewest);
    most = compute(Code::min, wanted, most);
  }
  branch(list.count, Test::greater, constant(most_places), give_up_);
  const auto two_to_the = [&](Operand power) {
    return compute(Code::shift_left, constant(1), power);
  };
  const Operand limit = two_to_the(list.count);
  repeat(fewest, plus(most, constant(1)), [&](Operand taken, Label next_size) {
    const Label top = new_label();
    const Label next = new_label();
    const Operand first = two_to_the(compute(Code::subtract, list.count, taken));
    const Operand left_out = compute(Code::copy, compute(Code::subtract, first, constant(1)));
    place(top);
    const Draft subset = begin_list(list.depth);
    const Operand bit = compute(Code::copy, limit);
    repeat(constant(0), list.count, [&](Operand index, Label skip) {
      emit({Code::shift_right, bit, bit, constant(1)});
      branch(compute(Code::bit_and, left_out, bit), Test::not_equal, constant(0), skip);
      add_item(subset, item(list, index));
    });
    body(subset.list, next);
    place(next);
    branch(left_out, Test::equal, constant(0), next_size);
    const Operand lowest =
        compute(Code::bit_and, left_out, compute(Code::subtract, constant(0), left_out));
    const Operand carried = plus(left_out, lowest);
    const Operand changed =
        compute(Code::divide, compute(Code::bit_xor, left_out, carried), lowest);
    assign(left_out,
           compute(Code::bit_or, carried, compute(Code::shift_right, changed, constant(2))));
    branch(left_out, Test::less, limit, top);
  });
}

Value Compiler::unpacked(int depth, Operand cursor) {
  const Operand word = compute(Code::read, cursor);
  emit({Code::add_scaled, cursor, constant(1), constant(1)});
  if (depth == 0) return {.first = word};
  const Draft draft = begin_list(depth);
  repeat(constant(0), word, [&](Operand, Label) { add_item(draft, unpacked(depth - 1, cursor)); });
  return draft.list;
}

void Compiler::pack(const Value& packed, Operand size, std::int64_t room) {
  add_word(packed.depth == 0 ? packed.first : packed.count, size, 0, room);
  if (packed.depth > 0)
    for_each_item(packed, [&](const Value& each, Label) { pack(each, size, room); });
}

std::vector<Value> Compiler::target_of(const std::vector<Expr>& part) {
  std::vector<Value> values;
  for (const Expr& expr : part) {
    const rules::Declaration& declared = rules_.coordinates[values.size()];
    Expr wanted = expr;
    if (declared.is_sorted)
      wanted = rules::make({.op = Op::sorted, .operands = {expr}, .type = declared.type()});
    Value& found = values.emplace_back(any_value(wanted));
    if (found.depth != declared.depth()) {
      const bool is_empty = found.depth > 0 && found.count.is_constant && found.count.value == 0;
      found = is_empty ? Value{.depth = declared.depth()} : give_up_with(declared.depth());
    }
  }
  return values;
}

}  // namespace whowins::kernel
