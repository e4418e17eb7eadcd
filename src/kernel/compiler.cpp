// Tested against the plain evaluator, on random expressions, in tests/kernel/kernels_test.cpp.
#include "kernel/compiler.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include "shape/obstacle.hpp"

namespace whowins::kernel {
namespace {

using rules::Expr;
using rules::Node;
using rules::Op;

constexpr std::int64_t largest_word = std::numeric_limits<std::int64_t>::max();
constexpr std::int64_t most_digits = 19;
constexpr std::int64_t most_divisors = 161'280;  // Of any number below 2^63 (OEIS A002183).

Test test_for(Op comparison) {
  switch (comparison) {
    case Op::equal: return Test::equal;
    case Op::not_equal: return Test::not_equal;
    case Op::less: return Test::less;
    case Op::less_equal: return Test::less_equal;
    case Op::greater: return Test::greater;
    default: return Test::greater_equal;
  }
}

bool is_word_constant(const Expr& expr) { return rules::is_number(expr) && expr->value.is_word(); }

bool is_loop(const rules::Clause& clause) { return clause.kind == rules::Clause::Kind::loop; }

/// Code for so many nodes may be written more than once.
constexpr std::int64_t small_tree = 64;

/// Whether the aggregate is over the digits of a number, and depends on nothing else.
bool reads_only_digits(const Node& node) {
  if (node.size > small_tree || node.clauses[0].expr->op != Op::digits) return false;
  const auto is_foreign = [&](const Node& part) {
    return part.op == Op::variable && part.slot != node.clauses[0].slot;
  };
  return !any_node(node.operands[0], is_foreign) &&
         std::none_of(node.clauses.begin() + 1, node.clauses.end(),
                      [&](const rules::Clause& later) { return any_node(later.expr, is_foreign); });
}

}  // namespace

Compiler::Compiler(const rules::Rules& rules, std::int64_t output_count, Budget& budget)
    : rules_(rules), meter_(budget, "compiling the rules"), give_up_(new_label()) {
  allocate(output_count);
  for (const rules::Declaration& coordinate : rules.coordinates) {
    coordinates_.push_back(compute(Code::read, constant(std::ssize(coordinates_))));
    variables_[coordinate.slot] = coordinates_.back();
  }
}

Program Compiler::take_program() {
  place(give_up_);
  finish(gave_up);
  program_.instructions.insert(program_.instructions.end(), aside_.begin(), aside_.end());
  program_.charge = meter_.charge();
  return std::move(program_);
}

void Compiler::emit(const Instruction& instruction) {
  meter_.add(2 * sizeof(Instruction));  // With the interpreter's form of it, and its registers.
  program_.instructions.push_back(instruction);
}

void Compiler::aside(Label label, FunctionRef<void()> write) {
  std::vector<Instruction> main_line = std::exchange(program_.instructions, {});
  place(label);
  write();
  aside_.insert(aside_.end(), program_.instructions.begin(), program_.instructions.end());
  program_.instructions = std::move(main_line);
}

std::int64_t Compiler::allocate(std::int64_t words) {
  return std::exchange(program_.memory_size, program_.memory_size + words);
}

Operand Compiler::compute(Code code, Operand a, Operand b) {
  std::int64_t known = 0;
  if (code < Code::add_scaled && a.is_constant && b.is_constant &&
      calculate(code, a.value, b.value, known))
    return constant(known);
  const Operand result{false, program_.register_count++};
  emit({code, result, a, b});
  return result;
}

void Compiler::branch(Operand a, Test test, Operand b, Label label) {
  if (a.is_constant && b.is_constant && !passes(test, a.value, b.value)) return;
  emit({.code = Code::branch, .a = a, .b = b, .test = test, .label = label});
}

Operand Compiler::call(Op function, Operand a, Operand b) {
  const Operand result = compute(Code::call, a, b);
  program_.instructions.back().function = function;
  return result;
}

Operand Compiler::value(const Expr& expr) {
  shape::require_known(*expr);
  const std::vector<Expr>& operands = expr->operands;
  switch (expr->op) {
    case Op::number:
      if (!expr->value.is_word()) branch(constant(0), Test::equal, constant(0), give_up_);
      return constant(expr->value.word());
    case Op::variable: return variables_.at(expr->slot);
    case Op::length: return items_of(operands[0]).count;
    case Op::item: return item_at(items_of(operands[0]), value(operands[1]));
    case Op::logical_and:
    case Op::logical_or:
    case Op::member:
    case Op::choice: {
      const bool is_choice = expr->op == Op::choice;
      const Label otherwise = new_label();
      const Label done = new_label();
      const Operand result = compute(Code::copy, constant(0));
      jump_if(is_choice ? operands[0] : expr, false, otherwise);
      assign(result, is_choice ? value(operands[1]) : constant(1));
      jump(done);
      place(otherwise);
      if (is_choice) assign(result, value(operands[2]));
      place(done);
      return result;
    }
    case Op::power: return power(operands[0], operands[1]);
    default: return rules::is_aggregate(expr->op) ? aggregate(*expr) : arithmetic(*expr);
  }
}

Operand Compiler::arithmetic(const Node& node) {
  const Operand a = value(node.operands[0]);
  const Operand b = node.operands.size() > 1 ? value(node.operands[1]) : constant(0);
  const auto bits = static_cast<std::uint64_t>(b.value);
  const bool by_power_of_two = b.is_constant && b.value > 0 && std::has_single_bit(bits);
  if (rules::is_comparison(node.op) || node.op == Op::logical_not) {
    const Operand result = compute(Code::compare, a, b);
    program_.instructions.back().test = test_for(node.op == Op::logical_not ? Op::equal : node.op);
    return result;
  }
  switch (node.op) {
    case Op::negate: return compute(Code::subtract, constant(0), a);
    case Op::abs: return compute(Code::max, compute(Code::subtract, constant(0), a), a);
    case Op::add: return compute(Code::add, a, b);
    case Op::subtract: return compute(Code::subtract, a, b);
    case Op::multiply: return compute(Code::multiply, a, b);
    case Op::divide:
      return by_power_of_two ? compute(Code::shift_right, a, constant(std::countr_zero(bits)))
                             : compute(Code::divide, a, b);
    case Op::remainder:
      return by_power_of_two ? compute(Code::bit_and, a, constant(b.value - 1))
                             : compute(Code::remainder, a, b);
    case Op::shift_left: return compute(Code::shift_left, a, b);
    case Op::shift_right: return compute(Code::shift_right, a, b);
    case Op::bit_and: return compute(Code::bit_and, a, b);
    case Op::bit_or: return compute(Code::bit_or, a, b);
    case Op::bit_xor: return compute(Code::bit_xor, a, b);
    case Op::min: return compute(Code::min, a, b);
    case Op::max: return compute(Code::max, a, b);
    default: return call(node.op, a, b);
  }
}

Operand Compiler::power(const Expr& base, const Expr& exponent) {
  const Operand a = value(base);
  const Operand b = value(exponent);
  if (b.is_constant && b.value == 2) return compute(Code::multiply, a, a);
  if (!a.is_constant || a.value < 2) return call(Op::power, a, b);
  if (a.value == 2) return compute(Code::shift_left, constant(1), b);
  return item_at(powers_of(a.value, 0), b);
}

Compiler::Items Compiler::powers_of(std::int64_t base, std::int64_t least_count) {
  Items powers{program_.memory_size, constant(0)};
  for (Integer next = 1; next.is_word() || powers.count.value < least_count; ++powers.count.value) {
    program_.initial_memory.emplace_back(allocate(1), next.is_word() ? next.word() : largest_word);
    if (next.is_word()) next *= base;
  }
  return powers;
}

// In `for k in 0..99 if 2**k <= n` the power outgrows a word at every position. The largest word
// stands in for it, which is right unless the other side is as large.
std::pair<Operand, Operand> Compiler::sides_of(const Node& comparison) {
  constexpr std::int64_t exponents = 256;
  bool is_capped = false;
  const auto side = [&](const Expr& expr) {
    const bool is_shift =
        expr->op == Op::shift_left && same_tree(expr->operands[0], rules::number(1));
    const bool is_power = expr->op == Op::power && is_word_constant(expr->operands[0]) &&
                          expr->operands[0]->value > 1;
    if (!is_shift && !is_power) return value(expr);
    is_capped = true;
    return item_at(powers_of(is_shift ? 2 : expr->operands[0]->value.word(), exponents),
                   value(expr->operands[1]));
  };
  const Operand a = side(comparison.operands[0]);
  const Operand b = side(comparison.operands[1]);
  if (is_capped) branch(compute(Code::min, a, b), Test::equal, constant(largest_word), give_up_);
  return {a, b};
}

Operand Compiler::item_at(const Items& items, Operand index) {
  branch(index, Test::not_below, items.count, give_up_);
  return compute(Code::load, index, constant(items.address));
}

Compiler::Items Compiler::items_of(const Expr& source) {
  shape::require_known(*source);
  const std::vector<Expr>& items = source->operands;
  if (source->op == Op::data) {
    const auto [entry, is_new] = constant_lists_.try_emplace(source.get(), program_.memory_size);
    for (const Datum& item : is_new ? source->data.items() : std::span<const Datum>()) {
      if (!item.number().is_word()) throw shape::Obstacle("an item needs more than 64 bits");
      program_.initial_memory.emplace_back(allocate(1), item.number().word());
    }
    return {entry->second, constant(std::ssize(source->data.items()))};
  }
  if (source->op != Op::list) {
    // Loops over the same register share their room, where the machine keeps its last list.
    const Operand argument = value(items[0]);
    const std::int64_t room = 2 + (source->op == Op::digits ? most_digits : most_divisors);
    const auto [entry, is_new] = lists_by_register_.try_emplace(
        {source->op, argument.is_constant ? -program_.register_count : argument.value}, 0);
    if (is_new) entry->second = allocate(room) + 2;
    return {entry->second, call(source->op, argument, constant(entry->second))};
  }
  const Operand count = constant(std::ssize(items));
  if (!std::all_of(items.begin(), items.end(), is_word_constant)) {
    const std::int64_t address = allocate(count.value);
    std::int64_t next = address;
    for (const Expr& item : items) store(next++, value(item));
    return {address, count};
  }
  const auto [entry, is_new] = constant_lists_.try_emplace(source.get(), program_.memory_size);
  if (is_new) {
    for (const Expr& item : items)
      program_.initial_memory.emplace_back(allocate(1), item->value.word());
  }
  return {entry->second, count};
}

Operand Compiler::aggregate(const Node& node) {
  using Word = std::numeric_limits<std::int64_t>;
  const Expr& term = node.operands[0];
  if (node.op == Op::any_over || node.op == Op::all_over) {
    const bool is_any = node.op == Op::any_over;
    const Operand result = compute(Code::copy, constant(is_any ? 1 : 0));
    const Label decided = new_label();
    const bool mattered = std::exchange(order_matters_, true);
    under(node.clauses, [&](Label) { jump_if(term, is_any, decided); });
    order_matters_ = mattered;
    assign(result, constant(is_any ? 0 : 1));
    place(decided);
    return result;
  }
  const bool is_sum = node.op == Op::sum_over;
  const bool is_min = node.op == Op::min_over;
  const Operand start = constant(is_sum ? 0 : is_min ? Word::max() : Word::min());
  const Operand result = compute(Code::copy, start);
  const bool mattered = std::exchange(order_matters_, false);
  const auto fold = [&](Label) {
    emit({is_sum ? Code::add : is_min ? Code::min : Code::max, result, result, value(term)});
  };
  reads_only_digits(node) ? fold_digits(node, result, fold) : under(node.clauses, fold);
  order_matters_ = mattered;
  if (!is_sum) branch(result, Test::equal, start, give_up_);
  return result;
}

// Neighbouring numbers differ in their last digit, so the result for the others is kept.
void Compiler::fold_digits(const Node& node, Operand result, FunctionRef<void(Label)> fold) {
  const auto fold_in = [&](Operand digit, Label next) {
    variables_[node.clauses[0].slot] = digit;
    run_clauses(node.clauses, 1, next, fold);
  };
  const std::int64_t kept_for = allocate(1);
  const std::int64_t kept = allocate(1);
  const Label anew = new_label();
  const Label last_digit = new_label();
  const Label done = new_label();
  const Operand digit = compute(Code::copy, value(node.clauses[0].expr->operands[0]));
  branch(digit, Test::less, constant(0), give_up_);
  const Operand others = compute(Code::divide, digit, constant(10));
  emit({Code::add_scaled, digit, others, constant(-10)});
  branch(others, Test::equal, constant(0), last_digit);
  branch(others, Test::not_equal, load(kept_for), anew);
  assign(result, load(kept));
  aside(anew, [&] {
    loop_over_digits_in_any_order(others, fold_in);
    store(kept_for, others);
    store(kept, result);
    jump(last_digit);
  });
  place(last_digit);
  fold_in(digit, done);
  place(done);
  tick(constant(1));
}

void Compiler::jump_if(const Expr& condition, bool wanted, Label target) {
  const std::vector<Expr>& operands = condition->operands;
  const Op op = condition->op;
  if (op == Op::logical_not) return jump_if(operands[0], !wanted, target);
  if (op == Op::member) return jump_if_member(*condition, wanted, target);
  if (op == Op::logical_and || op == Op::logical_or) {
    const bool decisive = op == Op::logical_or;
    const Label past = new_label();
    jump_if(operands[0], decisive, decisive == wanted ? target : past);
    jump_if(operands[1], wanted, target);
    return place(past);
  }
  const bool compares = rules::is_comparison(op);
  const auto [a, b] = compares ? sides_of(*condition) : std::pair(value(condition), constant(0));
  const Test test = compares ? test_for(op) : Test::not_equal;
  branch(a, wanted ? test : opposite(test), b, target);
}

void Compiler::jump_if_member(const Node& node, bool wanted, Label target) {
  const Operand item = value(node.operands[0]);
  const Expr& source = node.operands[1];
  const Label past = new_label();
  const Label found = wanted ? target : past;
  const Label missing = wanted ? past : target;
  if (source->op == Op::range || source->op == Op::primes) {
    const bool is_range = source->op == Op::range;
    const Operand first = value(source->operands[0]);
    const Operand last = value(source->operands[1]);
    const Operand step = is_range ? value(source->operands[2]) : constant(1);
    branch(step, Test::less, constant(1), give_up_);
    branch(item, Test::less, first, missing);
    branch(item, Test::greater, last, missing);
    if (is_range && step.is_constant && step.value == 1) {
      if (wanted) jump(found);
      return place(past);
    }
    const Operand test = is_range
                             ? compute(Code::remainder, compute(Code::subtract, item, first), step)
                             : call(Op::isprime, item, {});
    branch(test, Test::equal, constant(is_range ? 0 : 1), found);
  } else {
    loop(source, [&](Operand candidate, Label) { branch(candidate, Test::equal, item, found); });
  }
  jump(missing);
  place(past);
}

void Compiler::count_up(Operand first, Operand last, Operand step,
                        FunctionRef<void(Operand, Label)> body) {
  if (step.is_constant && step.value == 1) return count_in_ones(first, last, body);
  const Label top = new_label();
  const Label next = new_label();
  const Label done = new_label();
  branch(step, Test::less, constant(1), give_up_);
  const Operand counter = compute(Code::copy, first);
  branch(counter, Test::greater, last, done);
  place(top);
  ++loop_count_;
  body(counter, next);
  place(next);
  tick(constant(1));
  emit({Code::add, counter, counter, step});
  branch(counter, Test::less_equal, last, top);
  place(done);
}

// It runs in batches, so that the hottest loops test neither the budget nor for overflow.
void Compiler::count_in_ones(Operand first, Operand last, FunctionRef<void(Operand, Label)> body) {
  constexpr std::int64_t batch_size = 256;
  const Label batch = new_label();
  const Label top = new_label();
  const Label next = new_label();
  const Label done = new_label();
  const Operand counter = compute(Code::copy, first);
  branch(counter, Test::greater, last, done);
  place(batch);
  const Operand start = compute(Code::copy, counter);
  const Operand end = compute(Code::min, compute(Code::add, counter, constant(batch_size)), last);
  branch(end, Test::equal, constant(largest_word), give_up_);
  place(top);
  const std::int64_t loops_so_far = ++loop_count_;
  body(counter, next);
  place(next);
  // A batch that is left early is not charged, so nested ones could hide any amount of work.
  if (loop_count_ > loops_so_far) tick(constant(1));
  emit({Code::add_scaled, counter, constant(1), constant(1)});
  branch(counter, Test::less_equal, end, top);
  tick(compute(Code::wrapping_subtract, counter, start));
  branch(counter, Test::less_equal, last, batch);
  place(done);
}

void Compiler::loop_over_digits_in_any_order(Operand number,
                                             FunctionRef<void(Operand, Label)> body) {
  const Label top = new_label();
  const Label next = new_label();
  branch(number, Test::less, constant(0), give_up_);
  const Operand rest = compute(Code::copy, number);
  place(top);
  const Operand digit = compute(Code::copy, rest);
  emit({Code::divide, rest, rest, constant(10)});
  emit({Code::add_scaled, digit, rest, constant(-10)});
  const std::int64_t loops_so_far = ++loop_count_;
  body(digit, next);
  place(next);
  if (loop_count_ > loops_so_far) tick(constant(1));
  branch(rest, Test::not_equal, constant(0), top);
  tick(constant(4));
}

// A move's only loop, if short and fixed. Written out, its arithmetic on the counter is done once,
// and the processor predicts each turn apart.
const Node* Compiler::range_to_unroll(const rules::MoveRule& move) const {
  constexpr std::int64_t most_turns = 32;
  constexpr std::size_t long_program = 2000;
  if (program_.instructions.size() > long_program ||
      std::ranges::count_if(move.clauses, is_loop) != 1)
    return nullptr;
  const Node& range = *std::ranges::find_if(move.clauses, is_loop)->expr;
  if (range.op != Op::range || !std::ranges::all_of(range.operands, is_word_constant) ||
      range.operands[2]->value != 1 ||
      range.operands[1]->value - range.operands[0]->value >= most_turns)
    return nullptr;
  std::int64_t size = 0;
  const auto weigh = [&](const Expr& expr) {
    const auto is_bulky = [](const Node& part) {
      return part.op >= Op::member && part.op != Op::range;
    };
    size += expr->size > small_tree || any_node(expr, is_bulky) ? small_tree : expr->size;
  };
  for (const rules::Clause& clause : move.clauses) weigh(clause.expr);
  for (const std::vector<Expr>& part : move.parts) std::ranges::for_each(part, weigh);
  return size < small_tree ? &range : nullptr;
}

void Compiler::loop(const Expr& source, FunctionRef<void(Operand, Label)> body) {
  if (source.get() == unrolled_) {
    std::int64_t turns = 0;
    for (Integer i = source->operands[0]->value; i <= source->operands[1]->value; i += 1, ++turns) {
      const Label next = new_label();
      body(constant(i.word()), next);
      place(next);
    }
    return tick(constant(turns));
  }
  if (source->op == Op::digits && !order_matters_)
    return loop_over_digits_in_any_order(value(source->operands[0]), body);
  if (source->op == Op::range || source->op == Op::primes) {
    const bool only_primes = source->op == Op::primes;
    Operand first = value(source->operands[0]);
    if (only_primes) first = compute(Code::max, first, constant(2));
    const Operand last = value(source->operands[1]);
    return count_up(first, last, only_primes ? constant(1) : value(source->operands[2]),
                    [&](Operand counter, Label next) {
                      if (only_primes)
                        branch(call(Op::isprime, counter, {}), Test::equal, constant(0), next);
                      body(counter, next);
                    });
  }
  const Items items = items_of(source);
  count_up(constant(0), compute(Code::subtract, items.count, constant(1)), constant(1),
           [&](Operand index, Label next) {
             body(compute(Code::load, index, constant(items.address)), next);
           });
}

void Compiler::for_each_choice(const rules::MoveRule& move, FunctionRef<void(Label)> body) {
  stops_ = shape::loop_stops(move, rules_);
  unrolled_ = range_to_unroll(move);
  under(move.clauses, body);
  unrolled_ = nullptr;
}

void Compiler::for_remembered_choice(const rules::MoveRule& move, FunctionRef<void(Label)> body) {
  const auto is_over_a_list = [](const rules::Clause& clause) {
    return is_loop(clause) && clause.expr->op != Op::range;
  };
  if (std::ranges::none_of(move.clauses, is_loop) ||
      std::ranges::any_of(move.clauses, is_over_a_list) || range_to_unroll(move) != nullptr)
    return;
  std::vector<rules::Clause> tests = move.clauses;
  for (std::size_t i = 0; i < tests.size(); ++i) {
    if (!is_loop(tests[i])) continue;
    variables_[tests[i].slot] = load(remembered_[&move.clauses[i]] = allocate(1));
    tests[i].kind = rules::Clause::Kind::condition;
    tests[i].expr = make(Op::member, {rules::variable(tests[i].slot), tests[i].expr});
  }
  under(tests, body);
}

void Compiler::remember_choice(const rules::MoveRule& move) {
  for (const rules::Clause& clause : move.clauses) {
    if (remembered_.contains(&clause)) store(remembered_[&clause], variables_.at(clause.slot));
  }
}

void Compiler::under(const std::vector<rules::Clause>& clauses, FunctionRef<void(Label)> body) {
  const Label done = new_label();
  run_clauses(clauses, 0, done, body);
  place(done);
}

void Compiler::run_clauses(const std::vector<rules::Clause>& clauses, std::size_t index, Label next,
                           FunctionRef<void(Label)> body) {
  if (index == clauses.size()) return body(next);
  const rules::Clause& clause = clauses[index];
  if (is_loop(clause)) {
    const Label done = new_label();
    const std::vector<Expr> stops = stops_[clause.slot];
    loop(clause.expr, [&](Operand chosen, Label inner_next) {
      variables_[clause.slot] = chosen;
      for (const Expr& goes_on : stops) jump_if(goes_on, false, done);
      run_clauses(clauses, index + 1, inner_next, body);
    });
    return place(done);
  }
  if (clause.kind == rules::Clause::Kind::binding) {
    variables_[clause.slot] = value(clause.expr);
  } else {
    jump_if(clause.expr, false, next);
  }
  run_clauses(clauses, index + 1, next, body);
}

std::vector<std::vector<Operand>> Compiler::parts_of(const rules::MoveRule& rule) {
  std::vector<std::vector<Operand>> parts;
  for (const std::vector<Expr>& part : rule.parts) {
    parts.emplace_back();
    for (const Expr& coordinate : part) parts.back().push_back(value(coordinate));
  }
  return parts;
}

void Compiler::jump_unless_in_range(const std::vector<Operand>& coordinates, Label target) {
  const auto stand_at = [&](const std::vector<Operand>& values) {
    for (std::size_t i = 0; i < values.size(); ++i)
      variables_[rules_.coordinates[i].slot] = values[i];
  };
  stand_at(coordinates);
  for (std::size_t i = 0; i < coordinates.size(); ++i) {
    const rules::Declaration& declared = rules_.coordinates[i];
    const auto check = [&](const Expr& end, Test beyond, int sign) {
      const bool is_beyond_every_word =
          end && rules::is_number(end) && !end->value.is_word() && end->value * sign > 0;
      if (end && !is_beyond_every_word) branch(coordinates[i], beyond, value(end), target);
    };
    check(declared.lowest, Test::less, -1);
    check(declared.highest, Test::greater, 1);
  }
  stand_at(coordinates_);
}

}  // namespace whowins::kernel
