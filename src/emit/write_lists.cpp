// Lists are vectors. What is asked of a list of the input is answered from an index on it.
#include <fmt/format.h>

#include <cmath>

#include "emit/writer.hpp"
#include "present/cpp_expression.hpp"
#include "rules/syntax.hpp"

namespace whowins::emit {
namespace {

// In nanoseconds.
constexpr double for_an_allocation = 25;
constexpr double for_a_copy = 0.5;
constexpr double for_a_halving = 5;

double halvings_in(const Shape& list) { return std::log2(2 + list.lengths[0].high.to_double()); }

/// The ends of a slice, or of a whole list.
std::array<Expr, 2> ends_of(const Expr& list) {
  const bool is_slice = list->op == Op::slice;
  const Expr last = minus(length_of(is_slice ? list->operands[0] : list), rules::number(1));
  if (!is_slice) return {rules::number(0), last};
  return {list->operands[1], list->operands.size() > 2 ? list->operands[2] : last};
}

/// `sum(f(x) for x in A[i..j])` and `sum(A[k] for k in i..j)` as the list that they add up.
Expr list_of_terms(const rules::Node& node, const Model& model) {
  if (Expr stretch = shape::stretch_of(node)) return stretch;
  const Clause& loop = node.clauses[0];
  if (node.clauses.size() != 1 || !is_loop(loop) || loop.expr->op != Op::slice) return nullptr;
  const Expr& term = node.operands[0];
  std::vector<Expr> slice = loop.expr->operands;
  slice[0] = rules::make({.op = Op::comprehension,
                          .operands = {term},
                          .clauses = {{Clause::Kind::loop, loop.slot, slice[0]}},
                          .type = term->type.list()});
  return model.is_fixed(slice[0]) ? op_of(Op::slice, slice, term->type.list()) : nullptr;
}

}  // namespace

void Writer::spend_on_making(const Expr& list) {
  const Shape shape = scope.facts.shape(list);
  spend(for_an_allocation * shape.lists() + for_a_copy * shape.weight());
}

Writer::Code Writer::data(const Datum& value, rules::Type type) {
  if (type.depth == 0) return literal(value.number(), type.is_text);
  const auto is_plain = [](const Datum& code) { return code.number() > 0 && code.number() < 256; };
  if (type == rules::Type{1, true} && std::ranges::all_of(value.items(), is_plain)) {
    return {"text_of(" + present::cpp_string(value.text()) + ")"};
  }
  std::string items;
  for (const Datum& each : value.items()) {
    items += (items.empty() ? "" : ", ") + data(each, type.item()).text;
  }
  return {cpp_type(type.depth) + "{" + items + "}"};
}

Writer::Code Writer::item(const Expr& expr) {
  const Expr& list = expr->operands[0];
  const Expr& index = expr->operands[1];
  const Expr length = length_of(list);
  Facts& facts = scope.facts;
  const bool is_safe = expr->op == Op::unpack
                           ? facts.proves(op_of(Op::equal, {length, expr->operands[2]}))
                           : facts.proves(at_most(rules::number(0), index)) &&
                                 facts.proves(op_of(Op::less, {index, length}));
  failures += !is_safe;
  spend(is_safe ? 0.5 : 1);
  if (list->op == Op::list && !list->operands.empty() && !model_.is_fixed(list)) {
    // Only the item that is chosen is worked out.
    Expr chosen = list->operands.back();
    for (std::int64_t i = std::ssize(list->operands) - 1; i-- > 0;) {
      chosen = op_of(Op::choice,
                     {op_of(Op::equal, {index, rules::number(i)}),
                      list->operands[static_cast<std::size_t>(i)], chosen},
                     expr->type);
    }
    if (is_safe) return code(chosen);
    const std::string place = value(index);
    return {
        fmt::format("(place_in(List({}), {}), {})", list->operands.size(), place, value(chosen))};
  }
  const Code whole = code(list);
  const std::string place = value(index);
  const std::string text = is_safe ? fmt::format("{}[{}]", within(whole, Level::product), place)
                           : expr->op == Op::item ? fmt::format("item({}, {})", whole.text, place)
                                                  : fmt::format("of_length({}, {})[{}]", whole.text,
                                                                value(expr->operands[2]), place);
  if (whole.is_stored || !expr->type.is_list()) return {text, Level::atom, false, whole.is_stored};
  return {fmt::format("{}({})", type_of(expr), text)};
}

Writer::Code Writer::tuple_or_list(const Expr& expr) {
  if (expr->op != Op::list || expr->type.depth > 1) return code(expr);
  return {fmt::format("std::array<Int, {}>{{{}}}", expr->operands.size(), values(expr->operands))};
}

void Writer::require_slice(const Expr& slice) {
  const auto [first, last] = ends_of(slice);
  Facts facts = scope.facts.given(at_most(first, last));
  failures += !facts.proves(at_most(rules::number(0), first)) ||
              !facts.proves(op_of(Op::less, {last, length_of(slice->operands[0])}));
}

std::optional<Writer::Code> Writer::by_index(const Expr& list, const std::string& type,
                                             const std::string& stem, const std::string& function,
                                             const Expr& sought) {
  const Expr whole = list->op == Op::slice ? list->operands[0] : list;
  if (!scope.repeats || list->type.depth != 1 || !model_.is_fixed(whole) || can_fail(whole)) {
    return std::nullopt;
  }
  const Shape shape = scope.facts.shape(whole);
  const std::string of = is_name(whole) ? model_.rules.variable_names[whole->slot] : "list";
  const Code index = derive(rules::make(Op::sorted, {whole}), stem + of, type, [&] {
    spend(for_a_halving * shape.weight() * (sought ? halvings_in(shape) : 1));
    return type + "(" + value(whole) + ")";
  });
  if (list->op == Op::slice) require_slice(list);
  if (type == "Sums") hold(range_of(Op::multiply, shape.numbers, shape.lengths[0]));
  spend(type == "Sums" ? 1.5 : for_a_halving * halvings_in(shape));
  const std::string first = sought ? value(sought) + ", " : "";
  return Code{fmt::format("{}.{}({}{})", index.text, function, first, values(ends_of(list)))};
}

Writer::Code Writer::member(const Expr& expr) {
  const Expr& sought = expr->operands[0];
  const Expr list = sought->type.is_list() ? expr->operands[1] : written_out(expr->operands[1]);
  const std::vector<Expr>& operands = list->operands;
  constexpr std::size_t few = 6;
  if (list->op == Op::list && operands.size() <= few && !sought->type.is_list()) {
    Expr any = rules::number(0);
    for (const Expr& each : operands)
      any = op_of(Op::logical_or, {any, op_of(Op::equal, {sought, each})});
    return test(any);
  }
  if (list->op == Op::range || list->op == Op::primes) {
    Expr all = op_of(Op::logical_and, {at_most(operands[0], sought), at_most(sought, operands[1])});
    if (list->op == Op::primes)
      return test(op_of(Op::logical_and, {all, op_of(Op::isprime, {sought})}));
    if (is_number(operands[2], 1)) return test(all);
    const Expr rest = op_of(Op::remainder, {minus(sought, operands[0]), operands[2]});
    return test(op_of(Op::logical_and, {all, op_of(Op::logical_not, {rest})}));
  }
  if (auto found = by_index(expr->operands[1], "Places", "places_in_", "has", sought))
    return *found;
  const Shape shape = scope.facts.shape(list);
  const bool is_flat = is_name(list) && fixed_columns(list->slot) > 0;
  if ((scope.repeats || is_flat) && sought->type.is_list() && model_.is_fixed(list)) {
    const std::string of = is_name(list) ? model_.rules.variable_names[list->slot] : "rows";
    const Code rows = derive(rules::make(Op::sorted, {list}), "sorted_" + of, type_of(list), [&] {
      spend(for_a_halving * shape.lengths[0].high.to_double() * halvings_in(shape));
      return "sorted(" + value(list) + ")";
    });
    spend(for_a_halving * halvings_in(shape));
    return {fmt::format("is_among({}, {})", rows.text, tuple_or_list(sought).text)};
  }
  spend(for_a_copy * shape.weight());
  return call("contains", std::array{expr->operands[1], sought});
}

Writer::Code Writer::aggregate(const Expr& expr) {
  const Op op = expr->op;
  const Expr& term = expr->operands[0];
  const bool is_extreme = op == Op::min_over || op == Op::max_over;
  // A promise may bound a sum, but not its parts.
  const Range range =
      op == Op::sum_over ? scope.facts.range_of_parts(*expr) : scope.facts.shape(expr).numbers;
  const bool is_too_wide = op == Op::sum_over && !range.fits(128);
  if (is_too_wide) overflow(expr);
  hold(range);
  const bool may_be_empty = is_extreme && expr->operands.size() == 1 &&
                            !(expr->clauses.size() == 1 && is_loop(expr->clauses[0]) &&
                              scope.facts.proves(length_of(expr->clauses[0].expr)));
  failures += is_too_wide || may_be_empty;
  const Expr terms = op == Op::comprehension ? nullptr : list_of_terms(*expr, model_);
  if (terms && terms->op == Op::slice && expr->operands.size() == 1 && !is_too_wide &&
      (is_extreme || op == Op::sum_over)) {
    const std::string type = !is_extreme ? "Sums" : fmt::format("Extremes<{}>", op == Op::max_over);
    const std::string stem = fmt::format("{}_in_", rules::spelling_of(op));
    if (auto found = by_index(terms, type, stem, "over")) return *found;
  }

  const std::string type = type_of(expr);
  const std::string inside = clauses(expr->clauses, [&] {
    if (op == Op::any_over) return "if (" + condition(term) + ") return true;\n";
    if (op == Op::all_over)
      return "if (" + condition(op_of(Op::logical_not, {term})) + ") return false;\n";
    if (term->type.is_list()) spend_on_making(term);
    spend(op == Op::gcd_over ? 30 : op == Op::comprehension ? 2 : 0.3);
    const std::string next = value(term);
    switch (op) {
      case Op::comprehension: return "so_far.push_back(" + next + ");\n";
      case Op::gcd_over: return "so_far = gcd(so_far, " + next + ");\n";
      case Op::xor_over: return "so_far ^= " + next + ";\n";
      case Op::sum_over:
        return is_too_wide ? "so_far = checked_sum(so_far, " + next + ");\n"
                           : "so_far += " + next + ";\n";
      default:
        return fmt::format("if ({} rival = {}; !so_far || rival {} *so_far) so_far = rival;\n",
                           type, next, op == Op::min_over ? '<' : '>');
    }
  });
  if (op == Op::any_over || op == Op::all_over) {
    return {fmt::format("[&] {{\n{}return {};\n}}()", inside, op == Op::all_over)};
  }
  if (op == Op::comprehension) spend(3 * for_an_allocation);
  if (!is_extreme)
    return {fmt::format("[&] {{\n{} so_far{{}};\n{}return so_far;\n}}()", type, inside)};
  const std::string otherwise = expr->operands.size() > 1 ? "return " + value(expr->operands[1])
                                                          : "fail(\"min or max of nothing\")";
  return {
      fmt::format("[&]() -> {0} {{\nstd::optional<{0}> so_far;\n{1}if (!so_far) {2};\n"
                  "return *so_far;\n}}()",
                  type, inside, otherwise)};
}

Writer::Code Writer::list_operation(const Expr& expr) {
  const Op op = expr->op;
  const std::vector<Expr>& operands = expr->operands;
  if (is_aggregate(op) || op == Op::comprehension) return aggregate(expr);
  if (op == Op::item || op == Op::unpack) return item(expr);
  if (op == Op::member) return member(expr);
  if (op == Op::length && operands[0]->op == Op::slice) {
    const auto [first, last] = ends_of(operands[0]);
    const Expr count = op_of(Op::add, {minus(last, first), rules::number(1)});
    return code(op_of(Op::max, {count, rules::number(0)}));
  }
  if (op == Op::length) return call("len", operands);
  if (is_result(op)) {
    std::vector<std::string> position;
    position.reserve(operands.size());
    for (const Expr& operand : operands) position.push_back(value(operand));
    work.queries += operands.empty() ? 0 : scope.runs;
    ++failures;
    return {ask ? ask(*expr, position) : "", Level::atom};
  }
  if (op == Op::order) {
    const auto side = [&](const Expr& list) {
      if (list->op != Op::slice || list->type.depth > 1) return tuple_or_list(list).text;
      require_slice(list);
      const std::string whole = value(list->operands[0]);
      return fmt::format("stretch({}, {})", whole, values(ends_of(list)));
    };
    const std::string first = side(operands[0]);
    spend(for_a_copy * scope.facts.shape(operands[1]).weight());
    return {fmt::format("compared({}, {})", first, side(operands[1])), Level::atom, true};
  }
  if (op == Op::range || op == Op::primes) {
    const Clause loop{Clause::Kind::loop, model_.spare_name, expr};
    return aggregate(rules::make({.op = Op::comprehension,
                                  .operands = {name_of(loop)},
                                  .clauses = {loop},
                                  .type = expr->type}));
  }
  const Expr& largest = expr->type.is_list() ? expr : operands.back();
  const Shape shape = scope.facts.shape(largest);
  hold(shape.numbers);
  if (op == Op::divisors) {
    const Range number = scope.facts.range(operands[0]);
    spend(10 * rounds_of(expr) + 4 * for_an_allocation +
          (number.high < 1 << 24 ? 0 : 1.5 * std::sqrt(number.high.to_double())));
  } else {
    spend_on_making(largest);
  }
  switch (op) {
    case Op::data: return data(expr->data, expr->type);
    case Op::list: return {type_of(expr) + "{" + values(operands) + "}"};
    case Op::divisors:
    case Op::digits:
      return {fmt::format("{}({})", rules::spelling_of(op), at_least(operands[0], 0).text)};
    case Op::join: return call("joined", operands);
    case Op::slice:
      require_slice(expr);
      return call(operands.size() > 2 ? "sliced" : "sliced_from", operands);
    case Op::replace:
    case Op::remove:
      failures += !scope.facts.proves(at_most(rules::number(0), operands[1])) ||
                  !scope.facts.proves(op_of(Op::less, {operands[1], length_of(operands[0])}));
      return call(op == Op::replace ? "replaced" : "removed", operands);
    case Op::text:
      if (!operands[0]->type.is_list()) return {"text_of(decimal(" + value(operands[0]) + "))"};
      failures += shape.numbers.low < 0 || shape.numbers.high > 255;
      return call("as_text", operands);
    case Op::tree: ++failures; [[fallthrough]];
    case Op::sorted:
    case Op::distinct:
    case Op::permutation: spend(shape.weight() * halvings_in(shape)); [[fallthrough]];
    default: return call(rules::spelling_of(op), operands);
  }
}

}  // namespace whowins::emit
