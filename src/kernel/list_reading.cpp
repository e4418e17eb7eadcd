// The compiler's work on lists that are already somewhere: items, slices, loops, comparisons and
// lookups. Tested against the plain evaluator in tests/kernel/list_kernels_test.cpp.
#include <algorithm>

#include "kernel/compiler.hpp"
#include "shape/derived_keys.hpp"
#include "shape/row_key.hpp"
#include "shape/term_table.hpp"
#include "shape/trees.hpp"

namespace whowins::kernel {
namespace {

using rules::Expr;
using rules::Node;
using rules::Op;

/// So few items are quicker to go through than to look up.
constexpr std::int64_t few_items = 8;

bool is_exactly(Operand operand, std::int64_t value) {
  return operand.is_constant && operand.value == value;
}

bool is_short(const Value& list) { return list.count.is_constant && list.count.value <= few_items; }

/// Of the rows of a stored table or list of numbers; below 1 if it is anything else.
std::int64_t row_width(const Value& list) {
  if (list.stored == nullptr || list.depth > 2) return 0;
  return list.depth == 1 ? 1 : list.stored->level(1).width;
}

}  // namespace

Value Compiler::give_up_with(int depth) {
  program_.is_whole = false;
  jump(give_up_);
  return {.depth = depth};
}

Operand Compiler::plus(Operand a, Operand b) {
  return is_exactly(a, 0) ? b : is_exactly(b, 0) ? a : compute(Code::add, a, b);
}

Operand Compiler::fetch(const Array& array, Operand a, Operand b) {
  if (!b.is_constant || b.value >= std::ssize(array)) {
    a = plus(a, b);
    b = constant(0);
  }
  if (fetched_.insert(&array).second) meter_.add(sizeof(std::int64_t) * double(array.size()));
  program_.arrays.push_back(array.data() + b.value);
  return compute(Code::fetch, a, constant(std::ssize(program_.arrays) - 1));
}

Value Compiler::stored(const Node& data) {
  const int depth = data.type.depth;
  if (data.data.size() == 0) return {.depth = depth};
  std::shared_ptr<StoredList>& list = stored_[{data.data.items().data(), data.data.size()}];
  if (!list) list = program_.lists.emplace_back(StoredList::of(data.data, depth));
  if (!list->fits_in_words()) return give_up_with(depth);
  return {.depth = depth, .count = constant(std::ssize(data.data.items())), .stored = list.get()};
}

Value Compiler::any_value(const Expr& expr) {
  const int depth = expr->type.depth;
  if (depth == 0) return {.first = value(expr)};
  const Value list = list_value(*expr);
  if (list.depth == depth) return list;
  return is_exactly(list.count, 0) && list.depth > 0 ? Value{.depth = depth} : give_up_with(depth);
}

Value Compiler::list_value(const Node& node) {
  const std::vector<Expr>& operands = node.operands;
  switch (node.op) {
    case Op::data: return stored(node);
    case Op::list_variable:
      return lists_.contains(node.slot) ? lists_[node.slot] : give_up_with(node.type.depth);
    case Op::item:
    case Op::unpack: return chosen_item(node);
    case Op::slice: {
      const Value list = any_value(operands[0]);
      const Operand first = value(operands[1]);
      return slice(list, first,
                   operands.size() > 2 ? plus(value(operands[2]), constant(1)) : list.count);
    }
    case Op::digits:
    case Op::divisors: return listed_by_the_machine(node);
    default: return node.op == Op::list && node.type.depth == 1 ? literal(node) : built(node);
  }
}

Value Compiler::chosen_item(const Node& node) {
  const Value list = any_value(node.operands[0]);
  const Operand index = value(node.operands[1]);
  if (node.op == Op::unpack) {
    branch(list.count, Test::not_equal, value(node.operands[2]), give_up_);
    return item(list, index);
  }
  return checked_item(list, index);
}

Value Compiler::checked_item(const Value& list, Operand index) {
  branch(index, Test::not_below, list.count, give_up_);
  if (index.is_constant && index.value < 0) index = constant(0);  // It is never reached.
  return item(list, index);
}

Value Compiler::item(const Value& list, Operand index) {
  if (list.depth == 0) return give_up_with(0);
  if (list.depth == 1) {
    if (list.stored == nullptr)
      return {.first = compute(Code::load, plus(list.first, index), constant(list.address))};
    const bool is_fixed = index.is_constant && !list.first.is_constant;
    return {.first = fetch(list.stored->numbers(), is_fixed ? list.first : index,
                           is_fixed ? index : list.first)};
  }
  Value row = list;
  row.count = list.width;
  --row.depth;
  const Operand place = plus(list.first, index);
  if (list.stored != nullptr) {
    const StoredList::Level& level = list.stored->level(row.depth);
    if (level.width == StoredList::ragged) {
      row.first = fetch(level.starts, place);
      row.count =
          compute(Code::wrapping_subtract, fetch(level.starts, place, constant(1)), row.first);
      return row;
    }
    row.count = constant(level.width);
  }
  row.first = compute(Code::multiply, place, row.count);
  return row;
}

Value Compiler::slice(Value list, Operand first, Operand end) {
  const Label is_empty = new_label();
  const Operand start = compute(Code::copy, constant(0));
  const Operand count = compute(Code::max, compute(Code::subtract, end, first), constant(0));
  branch(count, Test::equal, constant(0), is_empty);
  branch(first, Test::less, constant(0), give_up_);
  branch(end, Test::greater, list.count, give_up_);
  assign(start, plus(list.first, first));
  place(is_empty);
  list.first = start;
  list.count = count;
  return list;
}

void Compiler::repeat(Operand first, Operand end, FunctionRef<void(Operand, Label)> body) {
  const Label top = new_label();
  const Label next = new_label();
  const Label done = new_label();
  const Operand counter = compute(Code::copy, first);
  branch(counter, Test::greater_equal, end, done);
  place(top);
  ++loop_count_;
  body(counter, next);
  place(next);
  tick(constant(1));
  emit({Code::add_scaled, counter, constant(1), constant(1)});
  branch(counter, Test::less, end, top);
  place(done);
}

void Compiler::for_each_item(const Value& list, ItemBody body) {
  if (is_exactly(list.count, 0)) return;
  if (const std::int64_t width = row_width(list);
      width > 1 && list.first.is_constant && list.count.is_constant) {
    // It counts words, to spare a product for each row.
    return count_in_batches(
        compute(Code::multiply, list.first, constant(width)),
        compute(Code::multiply, plus(list.first, constant(list.count.value - 1)), constant(width)),
        width, [&](Operand first, Label next) {
          body({.depth = 1, .first = first, .count = constant(width), .stored = list.stored}, next);
        });
  }
  const auto at = [&](Operand index, Label next) { body(item(list, index), next); };
  list.count.is_constant ? count_in_batches(constant(0), constant(list.count.value - 1), 1, at)
                         : repeat(constant(0), list.count, at);
}

void Compiler::for_each_value(const Expr& source, ItemBody body) {
  const std::vector<Expr>& operands = source->operands;
  if (source->op == Op::neighbours) return for_each_neighbour(*source, body);
  if (source->op == Op::runs) return for_each_run(any_value(operands[0]), body);
  if (source->op == Op::subsets) return for_each_subset(*source, body);
  if (source->type.depth > 1) return for_each_item(any_value(source), body);
  loop(source, [&](Operand number, Label next) { body({.first = number}, next); });
}

void Compiler::for_each_neighbour(const Node& node, ItemBody body) {
  const Value edges = any_value(node.operands[0]);
  const Operand vertex = value(node.operands[1]);
  const auto at_edge = [&](const Value& edge, Label next) {
    branch(edge.count, Test::not_equal, constant(2), give_up_);
    const Label found = new_label();
    const Operand from = item(edge, constant(0)).first;
    const Operand other = compute(Code::copy, item(edge, constant(1)).first);
    branch(from, Test::equal, vertex, found);
    branch(other, Test::not_equal, vertex, next);
    assign(other, from);
    place(found);
    body({.first = other}, next);
  };
  if (row_width(edges) != 2 || is_short(edges)) return for_each_item(edges, at_edge);
  for_each_candidate_row(edges, {{0}, {1}}, vertex, at_edge);
}

void Compiler::for_each_run(const Value& list, ItemBody body) {
  const Operand start = compute(Code::copy, constant(0));
  repeat(constant(0), list.count, [&](Operand index, Label next) {
    const Label ends = new_label();
    const Operand end = plus(index, constant(1));
    branch(end, Test::equal, list.count, ends);
    jump_by_order(item(list, index), item(list, end), ends, ends);
    jump(next);
    place(ends);
    const Value run = slice(list, start, end);
    assign(start, end);
    body(run, next);
  });
}

Operand Compiler::bucket_of(const StoredList::Buckets& buckets, const std::vector<Operand>& key) {
  const Operand count = constant(buckets.count);
  Operand bucket = compute(Code::remainder, key[0], count);
  for (const Operand& number : std::span(key).subspan(1)) {
    const Operand sum = compute(Code::copy, compute(Code::remainder, number, count));
    emit({Code::add_scaled, sum, bucket, constant(buckets.multiplier)});
    bucket = compute(Code::remainder, sum, count);
  }
  return bucket;
}

void Compiler::for_each_candidate_row(const Value& table, const StoredList::Keys& keys, Operand key,
                                      ItemBody body) {
  const std::int64_t width = row_width(table);
  const bool is_whole = is_exactly(table.first, 0) &&
                        is_exactly(table.count, std::ssize(table.stored->numbers()) / width);
  if (!is_whole || table.depth == 1 || width > few_items) {
    return for_each_candidate(table, keys, {key},
                              [&](Operand index, Label next) { body(item(table, index), next); });
  }
  const StoredList::Buckets& buckets = table.stored->buckets(width, keys);
  const Value rows{.depth = 2, .stored = &table.stored->rows_by_bucket(width, keys)};
  const Operand bucket = bucket_of(buckets, {key});
  tick(constant(few_items));
  repeat(fetch(buckets.starts, bucket), fetch(buckets.starts, bucket, constant(1)),
         [&](Operand entry, Label next) { body(item(rows, entry), next); });
}

void Compiler::for_each_candidate(const Value& table, const StoredList::Keys& keys,
                                  const std::vector<Operand>& key,
                                  FunctionRef<void(Operand, Label)> body) {
  const std::int64_t width = row_width(table);
  const StoredList::Buckets& buckets = table.stored->buckets(width, keys);
  const Operand bucket = bucket_of(buckets, key);
  const Operand first = compute(Code::copy, fetch(buckets.starts, bucket));
  const Operand end = fetch(buckets.starts, bucket, constant(1));
  if (!is_exactly(table.first, 0)) {
    // Halves its way to the first row that is not before the slice.
    const Label halve = new_label();
    const Label lower = new_label();
    const Label found = new_label();
    const Operand high = compute(Code::copy, end);
    place(halve);
    branch(first, Test::greater_equal, high, found);
    const Operand middle = compute(Code::shift_right, plus(first, high), constant(1));
    branch(fetch(buckets.rows, middle), Test::greater_equal, table.first, lower);
    assign(first, plus(middle, constant(1)));
    jump(halve);
    place(lower);
    assign(high, middle);
    jump(halve);
    place(found);
  }
  const Label done = new_label();
  tick(constant(few_items));
  repeat(first, end, [&](Operand entry, Label next) {
    const Operand index = compute(Code::wrapping_subtract, fetch(buckets.rows, entry), table.first);
    branch(index, Test::greater_equal, table.count, done);
    body(index, next);
  });
  place(done);
}

void Compiler::for_each_candidate(const Value& table, const Value& row,
                                  FunctionRef<void(Operand, Label)> body) {
  const std::int64_t width = row_width(table);
  const Label missing = new_label();
  if (row.depth > 0) branch(row.count, Test::not_equal, constant(width), missing);
  std::vector<std::int64_t> columns;
  std::vector<Operand> key;
  for (std::int64_t column = 0; column < width; ++column) {
    columns.push_back(column);
    key.push_back((row.depth > 0 ? item(row, constant(column)) : row).first);
  }
  for_each_candidate(table, {columns}, key, body);
  place(missing);
}

bool Compiler::loop_by_lookup(std::span<const rules::Clause> clauses, ItemBody body) {
  const Node& source = *clauses[0].expr;
  if (&source == unrolled_) return false;
  const std::optional<shape::RowKey> key = shape::row_key(clauses);
  if (!key) return loop_by_derived_key(clauses, body);
  Value table = stored(*key->table);
  if (source.op == Op::range) {
    const std::vector<Expr>& range = source.operands;
    if (!std::ranges::all_of(range, rules::is_number) || range[2]->value != 1 ||
        range[0]->value < 0 || range[0]->value > range[1]->value ||
        range[1]->value >= table.count.value) {
      return false;
    }
    table.first = constant(range[0]->value.word());
    table.count = constant(range[1]->value.word() - table.first.value + 1);
  }
  if (row_width(table) < 1 || is_short(table)) return false;
  StoredList::Keys keys;
  for (const std::int64_t column : key->columns) keys.push_back({column});
  if (source.op == Op::range) {
    for_each_candidate(table, keys, {value(key->value)}, [&](Operand index, Label next) {
      body({.first = plus(index, table.first)}, next);
    });
  } else {
    for_each_candidate_row(table, keys, value(key->value), body);
  }
  return true;
}

bool Compiler::loop_by_derived_key(std::span<const rules::Clause> clauses, ItemBody body) {
  const std::optional<shape::DerivedKeys> derived = shape::derived_keys(clauses, rules_, budget_);
  if (!derived) return false;
  const int depth = derived->value->type.depth + 1;
  StoredList& keys = *program_.lists.emplace_back(StoredList::of(derived->keys, depth));
  const Value table{
      .depth = depth, .count = constant(std::ssize(derived->keys.items())), .stored = &keys};
  if (!keys.fits_in_words() || row_width(table) < 1 || row_width(table) > few_items) return false;
  const Expr& source = clauses[0].expr;
  const Value start = any_value(source->op == Op::range ? source->operands[0] : source);
  for_each_candidate(table, any_value(derived->value), [&](Operand index, Label next) {
    body(source->op == Op::range ? Value{.first = plus(index, start.first)} : item(start, index),
         next);
  });
  return true;
}

void Compiler::jump_by_order(const Value& a, const Value& b, Label is_less, Label is_greater) {
  if ((a.depth == 0) != (b.depth == 0)) {
    give_up_with(0);
    return;
  }
  if (a.depth > 0 && !is_exactly(a.count, 0) && !is_exactly(b.count, 0)) {
    repeat(constant(0), compute(Code::min, a.count, b.count), [&](Operand index, Label) {
      jump_by_order(item(a, index), item(b, index), is_less, is_greater);
    });
  }
  const Operand left = a.depth == 0 ? a.first : a.count;
  const Operand right = a.depth == 0 ? b.first : b.count;
  branch(left, is_less == is_greater ? Test::not_equal : Test::less, right, is_less);
  if (is_less != is_greater) branch(left, Test::greater, right, is_greater);
}

Operand Compiler::order(const Node& node) {
  const Label is_less = new_label();
  const Label is_greater = new_label();
  const Label done = new_label();
  const Value a = any_value(node.operands[0]);
  const Value b = any_value(node.operands[1]);
  const Operand result = compute(Code::copy, constant(0));
  jump_by_order(a, b, is_less, is_greater);
  for (const auto& [label, sign] : {std::pair(is_less, -1), std::pair(is_greater, 1)}) {
    jump(done);
    place(label);
    assign(result, constant(sign));
  }
  place(done);
  return result;
}

void Compiler::jump_if_listed(const Value& wanted, const Expr& source, Label found) {
  const auto compare = [&](const Value& candidate, Label next) {
    jump_by_order(candidate, wanted, next, next);
    jump(found);
  };
  if (source->op != Op::data && source->op != Op::slice && source->op != Op::item &&
      source->op != Op::list_variable) {
    return for_each_value(source, compare);
  }
  const Value list = any_value(source);
  const std::int64_t width = row_width(list);
  if (width < 1 || width > few_items || is_short(list) || wanted.depth + 1 != list.depth)
    return for_each_item(list, compare);
  for_each_candidate(list, wanted,
                     [&](Operand index, Label next) { compare(item(list, index), next); });
}

std::optional<Value> Compiler::terms_of(const Node& node) {
  if (const Expr stretch = shape::stretch_of(node)) {
    const bool is_at_hand =
        stretch->op == Op::slice || stretch->op == Op::item || stretch->op == Op::list_variable;
    return is_at_hand ? std::optional(any_value(stretch)) : std::nullopt;
  }
  const std::optional<shape::TermTable> table = shape::term_table(node, rules_, budget_);
  if (!table) return std::nullopt;
  StoredList& terms = *program_.lists.emplace_back(StoredList::of(table->terms, 1));
  if (!terms.fits_in_words()) return std::nullopt;
  const Operand first = plus(value(table->first), constant(-table->start));
  const Operand end = plus(value(table->last), constant(1 - table->start));
  return slice({.depth = 1, .count = constant(std::ssize(terms.numbers())), .stored = &terms},
               first, end);
}

bool Compiler::fold_by_lookup(const Node& node, Code fold, Operand result) {
  const std::optional<Value> terms = terms_of(node);
  if (!terms) return false;
  const Value& list = *terms;
  const auto take = [&](Operand number) { emit({fold, result, result, number}); };
  const bool is_worth_it = list.stored != nullptr && !is_short(list);
  if (!is_worth_it || (fold == Code::add && list.stored->prefix_sums().empty())) {
    for_each_item(list, [&](const Value& number, Label) { take(number.first); });
    return true;
  }
  const Operand end = plus(list.first, list.count);
  if (fold == Code::add) {
    const Array& sums = list.stored->prefix_sums();
    assign(result, compute(Code::subtract, fetch(sums, end), fetch(sums, list.first)));
    return true;
  }
  const StoredList::Extremes& extremes = list.stored->extremes(fold == Code::min);
  Operand first_block = list.first;
  Operand end_block = end;
  if (const Operand bits = constant(extremes.block_bits); bits.value > 0) {
    const Operand size = constant(std::int64_t{1} << bits.value);
    const auto take_at = [&](Operand index, Label) { take(fetch(list.stored->numbers(), index)); };
    repeat(list.first, compute(Code::min, plus(list.first, size), end), take_at);
    repeat(compute(Code::max, compute(Code::subtract, end, size), list.first), end, take_at);
    first_block = plus(compute(Code::shift_right, list.first, bits), constant(1));
    end_block = compute(Code::shift_right, end, bits);
  }
  const Label done = new_label();
  const Operand blocks = compute(Code::subtract, end_block, first_block);
  branch(blocks, Test::less, constant(1), done);
  const Operand level = compute(Code::subtract, call(Op::bitlength, blocks, {}), constant(1));
  const Operand row = compute(Code::multiply, level, constant(extremes.blocks));
  take(fetch(extremes.table, row, first_block));
  take(fetch(extremes.table, row,
             compute(Code::subtract, end_block, compute(Code::shift_left, constant(1), level))));
  place(done);
  return true;
}

}  // namespace whowins::kernel
