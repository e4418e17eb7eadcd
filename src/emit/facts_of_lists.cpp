// How the lengths, the sums and the items of lists are bounded.
#include "emit/facts.hpp"

namespace whowins::emit {
namespace {

/// Whether `length` reads it from its operands' lengths.
bool has_plain_length(Op op) {
  return op == Op::join || op == Op::slice || op == Op::sorted || op == Op::reversed ||
         op == Op::replace || op == Op::remove || op == Op::range;
}

Integer subsets_of(const Integer& items, const std::optional<Integer>& most_taken) {
  Integer all = range_of(Op::power, {2, 2}, {0, items}).high;
  if (!most_taken || *most_taken * 2 >= items) return all;
  Integer count = 1;
  for (Integer i = 0; i < *most_taken && count.is_word(); i += 1)
    count = count * (items - i) / (i + 1);
  return count.is_word() ? count : all;
}

}  // namespace

Affine Facts::length(const Expr& written) {
  const Expr list = resolved(written);
  const std::vector<Expr>& operands = list->operands;
  const auto from_to = [&](const Affine& first, const Affine& last) {
    Affine count = last - first + 1;
    if (known_.lowest(count) >= 0) return count;
    Affine value = either("length" + key(list), count, Affine());
    if (!value.is_constant()) set_between(value, count, std::nullopt);
    if (!value.is_constant()) set_between(value, Affine(), std::nullopt);
    return value;
  };
  switch (list->op) {
    case Op::sorted:
    case Op::reversed:
    case Op::replace: return length(operands[0]);
    case Op::remove: return length(operands[0]) - 1;
    case Op::join: {
      const Affine first = length(operands[0]);
      return first + length(operands[1]);
    }
    case Op::slice: {
      const Affine first = form(operands[1]);
      return from_to(first, operands.size() > 2 ? form(operands[2]) : length(operands[0]) - 1);
    }
    case Op::range: {
      const Affine first = form(operands[0]);
      const Affine last = form(operands[1]);
      if (is_number(operands[2], 1)) return from_to(first, last);
      const Integer step = std::max<Integer>(range(operands[2]).low, 1);
      return unknown("length" + key(list),
                     {0, std::max<Integer>(known_.highest(last - first) / step + 1, 0)});
    }
    default: break;
  }
  const Shape bounds = shape(list);
  const Range& range = bounds.lengths[0];
  if (range.low == range.high && bounds.origin == nullptr) return Affine::number(range.low);
  std::optional<Affine> most;
  const bool is_filter = list->op == Op::comprehension && !list->clauses.empty() &&
                         is_loop(list->clauses[0]) &&
                         std::ranges::count_if(list->clauses, is_loop) == 1;
  if (is_filter) most = length(list->clauses[0].expr);
  if (is_filter && list->clauses.size() == 1) return *most;
  if (list->op == Op::without) most = length(operands[0]);
  Affine value = unknown("length" + key(list), range);
  set_between(value, std::nullopt, most);
  // Only an inner list is sure to be whole.
  const bool is_inner = is_name(list) || list->op == Op::item || list->op == Op::unpack;
  if (bounds.origin != nullptr && is_inner &&
      bounds.lengths.size() < bounds.origin->lengths.size()) {
    set_between(value, *(bounds.origin->lengths.end() - std::ssize(bounds.lengths)));
  }
  return value;
}

Affine Facts::total(const Expr& written) {
  const Expr list = resolved(written);
  const std::vector<Expr>& operands = list->operands;
  if (list->op == Op::sorted || list->op == Op::reversed) return total(operands[0]);
  Affine sum;
  if (list->op == Op::replace || list->op == Op::remove) {
    sum = total(operands[0]);
    sum = sum - form(op_of(Op::item, {operands[0], operands[1]}));
    return list->op == Op::replace ? sum + form(operands[2]) : sum;
  }
  if (list->op == Op::join || list->op == Op::list) {
    for (const Expr& part : operands) sum = sum + (list->op == Op::join ? total(part) : form(part));
    return sum;
  }
  const Shape bounds = shape(list);
  return unknown("sum" + key(list), range_of(Op::multiply, bounds.numbers, bounds.lengths[0]));
}

Shape Facts::shape(const Expr& written) {
  const Expr value = resolved(written);
  if (!value->type.is_list()) return {range(value)};
  if (const auto found = shapes_.find(value); found != shapes_.end()) return found->second;
  Shape bounds = shape_of_list(value);
  if (has_plain_length(value->op)) bounds.lengths[0] = known_.range(length(value));
  if (const auto known = unknowns_.find("length" + key(value)); known != unknowns_.end()) {
    bounds.lengths[0] = meet(bounds.lengths[0], known_.range(term(known->second)));
  }
  bounds.lengths[0] = range_of(Op::max, bounds.lengths[0], {});
  return shapes_[value] = bounds;
}

Shape Facts::shape_of_terms(const rules::Node& node, Integer& count) {
  Facts inner = *this;
  count = 1;
  for (const Clause& clause : node.clauses) {
    if (is_loop(clause)) count *= inner.shape(clause.expr).lengths[0].high;
    inner.enter(clause);
  }
  const Shape terms = inner.shape(node.operands[0]);
  return node.operands.size() > 1 ? hull(terms, shape(node.operands[1])) : terms;
}

Shape Facts::shape_of_list(const Expr& list) {
  const std::vector<Expr>& operands = list->operands;
  const auto depth = static_cast<std::size_t>(list->type.depth);
  // The limits of an origin are for the lists inside it, and a list that is made here is none.
  const auto of_made = [](Shape items, const Range& length) {
    items.origin = nullptr;
    return items.list(length);
  };
  Integer count;
  switch (list->op) {
    case Op::list_variable:
      if (lists_.contains(list->slot)) return lists_[list->slot].shape;
      return {Range::of_bits(128), std::vector(depth, Range{0, max_list_items})};
    case Op::data: return Shape::of(list->data, list->type.depth);
    case Op::winner: return {{0, 255}, {{1, max_list_items}}};
    case Op::list: {
      Shape items{{}, std::vector<Range>(depth - 1)};
      for (const Expr& item : operands) {
        items = &item == operands.data() ? shape(item) : hull(items, shape(item));
      }
      return of_made(items, {std::ssize(operands), std::ssize(operands)});
    }
    case Op::comprehension: {
      const Shape items = shape_of_terms(*list, count);
      return of_made(items, {0, count});
    }
    case Op::min_over:
    case Op::max_over: return of_made(shape_of_terms(*list, count), {}).item();
    case Op::choice:
      if (const auto holds = truth(operands[0])) return shape(operands[*holds ? 1 : 2]);
      return hull(shape(operands[1]), shape(operands[2]));
    case Op::range: return {{range(operands[0]).low, range(operands[1]).high}, {{}}};
    case Op::primes: {
      const Range numbers{std::max<Integer>(range(operands[0]).low, 2), range(operands[1]).high};
      // Fewer than 1.26 n / ln n are at most n.
      const Integer bits = std::max<std::int64_t>(numbers.high.bit_length() - 1, 1);
      return {numbers, {{0, std::min(numbers.high - numbers.low + 1, 2 * numbers.high / bits)}}};
    }
    case Op::divisors: {
      const Integer most = range(operands[0]).high;
      return {{1, most}, {{0, static_cast<std::int64_t>(most_divisible(most).second)}}};
    }
    case Op::digits: return {{0, 9}, {{1, std::ssize(range(operands[0]).magnitude().to_string())}}};
    default: break;
  }
  Shape first = shape(operands[0]);
  if (first.lengths.empty()) {
    return {{'-', '9'}, {{1, std::ssize(first.numbers.magnitude().to_string()) + 1}}};
  }
  const Integer most = first.lengths[0].high;
  switch (list->op) {
    case Op::item:
    case Op::unpack: return first.item();
    case Op::join: return hull(first, shape(operands[1]));
    case Op::replace: return hull(first, of_made(shape(operands[2]), {1, 1}));
    case Op::without: return first.item().list({0, most});
    case Op::runs: return of_made(first.item().list({1, most}), {0, most});
    case Op::neighbours: return {first.numbers, {{0, most}}};
    case Op::subsets: {
      std::optional<Integer> taken;
      if (operands.size() > 1) taken = std::max<Integer>(range(operands[1]).high, 0);
      return of_made(first.item().list({0, std::min(most, taken.value_or(most))}),
                     {0, subsets_of(most, taken)});
    }
    default: return first;
  }
}

}  // namespace whowins::emit
