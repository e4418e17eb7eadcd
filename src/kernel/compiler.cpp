// Tested against the plain evaluator, on random expressions, in tests/kernel/kernels_test.cpp.
#include "kernel/compiler.hpp"
#include "shape/trees.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

namespace whowins::kernel {
namespace {

using rules::Expr;
using rules::Node;
using rules::Op;

constexpr std::int64_t largest_word = std::numeric_limits<std::int64_t>::max();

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

using shape::is_loop;

/// Code for so many nodes may be written more than once.
constexpr std::int64_t small_tree = 64;

/// Whether the aggregate is over the digits of a number, and depends on nothing else.
bool reads_only_digits(const Node& node) {
  if (node.size > small_tree || !is_loop(node.clauses[0]) || node.clauses[0].expr->op != Op::digits)
    return false;
  const auto is_foreign = [&](const Node& part) {
    return (part.op == Op::variable || part.op == Op::list_variable) &&
           part.slot != node.clauses[0].slot;
  };
  return !any_node(node.operands[0], is_foreign) &&
         std::none_of(node.clauses.begin() + 1, node.clauses.end(),
                      [&](const rules::Clause& later) { return any_node(later.expr, is_foreign); });
}

}  // namespace

Compiler::Compiler(const rules::Rules& rules, std::int64_t output_count, Budget& budget)
    : rules_(rules), budget_(budget), meter_(budget, "compiling the rules"), give_up_(new_label()) {
  allocate(output_count);
  const bool is_packed = rules.has_list_coordinates();
  const Operand cursor = is_packed ? compute(Code::copy, constant(0)) : Operand();
  for (const rules::Declaration& coordinate : rules.coordinates) {
    position_.push_back(is_packed
                            ? unpacked(coordinate.depth(), cursor)
                            : Value{.first = compute(Code::read, constant(std::ssize(position_)))});
    coordinates_.push_back(position_.back().first);
    bind(coordinate.slot, position_.back());
  }
}

void Compiler::bind(rules::Slot slot, const Value& bound) {
  if (bound.depth == 0) variables_[slot] = bound.first;
  if (bound.depth > 0) lists_[slot] = bound;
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
  const std::vector<Expr>& operands = expr->operands;
  switch (expr->op) {
    case Op::number:
      if (!expr->value.is_word()) branch(constant(0), Test::equal, constant(0), give_up_);
      return constant(expr->value.word());
    case Op::variable:
      return variables_.contains(expr->slot) ? variables_[expr->slot] : give_up_with(0).first;
    case Op::length: return any_value(operands[0]).count;
    case Op::item:
    case Op::unpack: return chosen_item(*expr).first;
    case Op::order: return order(*expr);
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
    default:
      if (rules::is_arithmetic(expr->op)) return arithmetic(*expr);
      return rules::is_aggregate(expr->op) ? aggregate(*expr) : give_up_with(0).first;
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
  return checked_item(powers_of(a.value, 0), b).first;
}

Value Compiler::powers_of(std::int64_t base, std::int64_t least_count) {
  Value powers{.depth = 1, .address = program_.memory_size};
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
    return checked_item(powers_of(is_shift ? 2 : expr->operands[0]->value.word(), exponents),
                        value(expr->operands[1]))
        .first;
  };
  const Operand a = side(comparison.operands[0]);
  const Operand b = side(comparison.operands[1]);
  if (is_capped) branch(compute(Code::min, a, b), Test::equal, constant(largest_word), give_up_);
  return {a, b};
}

Operand Compiler::aggregate(const Node& node) {
  using Word = std::numeric_limits<std::int64_t>;
  const Expr& term = node.operands[0];
  if (node.op == Op::any_over || node.op == Op::all_over) {
    const bool is_any = node.op == Op::any_over;
    const Operand result = compute(Code::copy, constant(is_any ? 1 : 0));
    const Label decided = new_label();
    const bool mattered = std::exchange(order_matters_, true);
    // As a clause, the term may tell which rows to look up.
    std::vector<rules::Clause> clauses = node.clauses;
    clauses.push_back(
        {rules::Clause::Kind::condition, 0, is_any ? term : make(Op::logical_not, {term})});
    under(clauses, [&](Label) { jump(decided); });
    order_matters_ = mattered;
    assign(result, constant(is_any ? 0 : 1));
    place(decided);
    return result;
  }
  const bool is_extreme = node.op == Op::min_over || node.op == Op::max_over;
  const bool is_min = node.op == Op::min_over;
  const Code code = is_extreme                ? (is_min ? Code::min : Code::max)
                    : node.op == Op::sum_over ? Code::add
                                              : Code::bit_xor;
  const Operand start = constant(!is_extreme ? 0 : is_min ? Word::max() : Word::min());
  const Operand result = compute(Code::copy, start);
  const bool has_default = node.operands.size() > 1;
  const Operand has_term = has_default ? compute(Code::copy, constant(0)) : Operand();
  const bool mattered = std::exchange(order_matters_, false);
  const auto fold = [&](Label) {
    if (has_default) assign(has_term, constant(1));
    if (node.op == Op::gcd_over) return assign(result, call(Op::gcd, result, value(term)));
    emit({code, result, result, value(term)});
  };
  const bool has_shortcuts = !has_default && node.op <= Op::sum_over;
  if (has_shortcuts && reads_only_digits(node)) {
    fold_digits(node, result, fold);
  } else if (!has_shortcuts || !fold_by_lookup(node, code, result)) {
    under(node.clauses, fold);
  }
  order_matters_ = mattered;
  if (has_default) {
    const Label done = new_label();
    branch(has_term, Test::not_equal, constant(0), done);
    assign(result, value(node.operands[1]));
    place(done);
  } else if (is_extreme) {
    branch(result, Test::equal, start, give_up_);
  }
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
  const Value sought = any_value(node.operands[0]);
  const Operand item = sought.first;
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
    jump_if_listed(sought, source, found);
  }
  jump(missing);
  place(past);
}

void Compiler::count_up(Operand first, Operand last, Operand step,
                        FunctionRef<void(Operand, Label)> body) {
  if (step.is_constant && step.value == 1) return count_in_batches(first, last, 1, body);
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

// It runs in batches, so that the hottest loops test neither the budget nor for overflow. A step
// above 1 must not take it near the largest word.
void Compiler::count_in_batches(Operand first, Operand last, std::int64_t step,
                                FunctionRef<void(Operand, Label)> body) {
  constexpr std::int64_t batch_size = 256;
  const Label batch = new_label();
  const Label top = new_label();
  const Label next = new_label();
  const Label done = new_label();
  const Operand counter = compute(Code::copy, first);
  branch(counter, Test::greater, last, done);
  place(batch);
  const Operand start = compute(Code::copy, counter);
  const Operand end =
      compute(Code::min, compute(Code::add, counter, constant(batch_size * step)), last);
  branch(end, Test::equal, constant(largest_word), give_up_);
  place(top);
  const std::int64_t loops_so_far = ++loop_count_;
  body(counter, next);
  place(next);
  // A batch that is left early is not charged, so nested ones could hide any amount of work.
  if (loop_count_ > loops_so_far) tick(constant(1));
  emit({Code::add_scaled, counter, constant(step), constant(1)});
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
      const bool is_at_hand = part.op == Op::range || part.op == Op::data || part.op == Op::item;
      return part.op >= Op::member && !is_at_hand;
    };
    size += expr->size > small_tree || any_node(expr, is_bulky) ? small_tree : expr->size;
  };
  for (const rules::Clause& clause : move.clauses) weigh(clause.expr);
  for (const std::vector<Expr>& part : move.parts) std::ranges::for_each(part, weigh);
  if (move.gain) weigh(move.gain);
  return size < small_tree && !rules_.has_list_coordinates() ? &range : nullptr;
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
  for_each_item(any_value(source),
                [&](const Value& number, Label next) { body(number.first, next); });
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
    const auto with = [&](const Value& chosen, Label inner_next) {
      bind(clause.slot, chosen);
      for (const Expr& goes_on : stops) jump_if(goes_on, false, done);
      run_clauses(clauses, index + 1, inner_next, body);
    };
    if (!loop_by_lookup(std::span(clauses).subspan(index), with)) for_each_value(clause.expr, with);
    return place(done);
  }
  if (clause.kind == rules::Clause::Kind::binding) {
    bind(clause.slot, any_value(clause.expr));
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
  std::vector<Value> values;
  values.reserve(coordinates.size());
  for (const Operand& number : coordinates) values.push_back({.first = number});
  jump_unless_in_range(values, target);
}

void Compiler::jump_unless_in_range(const std::vector<Value>& coordinates, Label target) {
  const auto stand_at = [&](const std::vector<Value>& values) {
    for (std::size_t i = 0; i < values.size(); ++i) bind(rules_.coordinates[i].slot, values[i]);
  };
  stand_at(coordinates);
  for (std::size_t i = 0; i < coordinates.size(); ++i)
    jump_unless_allowed(coordinates[i], rules_.coordinates[i], constant(0), target);
  stand_at(position_);
}

void Compiler::jump_unless_between(Operand number, const rules::Interval& ends, Label target) {
  const auto check = [&](const Expr& end, Test beyond, int sign) {
    const bool is_beyond_every_word =
        end && rules::is_number(end) && !end->value.is_word() && end->value * sign > 0;
    if (end && !is_beyond_every_word) branch(number, beyond, value(end), target);
  };
  check(ends.lowest, Test::less, -1);
  check(ends.highest, Test::greater, 1);
}

void Compiler::jump_unless_allowed(const Value& given, const rules::Declaration& declared,
                                   Operand column, Label target) {
  if (given.depth > 0) {
    const auto level = static_cast<std::size_t>(declared.depth() - given.depth);
    jump_unless_between(given.count, declared.lengths[level], target);
    return repeat(constant(0), given.count, [&](Operand index, Label) {
      jump_unless_allowed(item(given, index), declared, index, target);
    });
  }
  const Label in_range = new_label();
  for (std::size_t i = 0; i < declared.columns.size(); ++i) {
    const Label other_column = new_label();
    branch(column, Test::not_equal, constant(static_cast<std::int64_t>(i)), other_column);
    jump_unless_between(given.first, declared.columns[i], target);
    jump(in_range);
    place(other_column);
  }
  jump_unless_between(given.first, {declared.lowest, declared.highest}, target);
  place(in_range);
  if (declared.alphabet.empty()) return;
  const Label allowed = new_label();
  for (const unsigned char letter : declared.alphabet)
    branch(given.first, Test::equal, constant(letter), allowed);
  jump(target);
  place(allowed);
}

}  // namespace whowins::kernel
