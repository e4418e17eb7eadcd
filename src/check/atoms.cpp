// A quotient is a product in disguise: t / m is the q for which t - q m lies in 0..m - 1. And two
// products with a common factor differ by a third. So one fact, `is_multiple`, ties a remainder to
// the one after a move, however they are spelled, and k y to the multiple of y nearest to x.
// Tested in tests/check/facts_test.cpp and tests/proof/beyond_linear_test.cpp.

#include "check/atoms.hpp"

#include <algorithm>

#include "check/linear_reader.hpp"

namespace whowins::check {
namespace {

using rules::Expr;
using rules::Op;

/// More would take isl too long, and the facts about pairs of them too much memory.
constexpr std::size_t most_variables = 24;
constexpr int highest_written_power = 4;

/// It always holds, and is there so that a failure of the value is not overlooked.
Term is_read(const Term& value) { return value.is(value); }

/// `item in source`, in arithmetic. It fails where listing the source would.
Term membership(const Expr& node) {
  const Term item = node->operands[0];
  const std::vector<Expr>& ends = node->operands[1]->operands;
  const Op source = node->operands[1]->op;
  if (source == Op::divisors) {
    const Term number = ends[0];
    return Term::choice(number >= 0, (item >= 1) & (item <= number) & (number % item).is(0),
                        Term(1) / 0);
  }
  const auto is_between = [&] { return is_read(ends[1]) & (item >= ends[0]) & (item <= ends[1]); };
  if (source == Op::primes) {
    return is_between() & Term::of(Op::isprime, {item.expr});
  }
  if (source != Op::range || is_number(ends[2])) return node;
  return ((item - ends[0]) % ends[2]).is(0) & is_between();
}

/// The same value with fewer kinds of operation.
Expr spelled_out(const Expr& expr) {
  if (is_aggregate(expr->op)) return expr;
  Expr node = folded(map_children(expr, [](const Expr& one) { return spelled_out(one); }));
  if (node->op == Op::member) return membership(node).expr;
  if (node->operands.size() != 2) return node;
  const Term a = node->operands[0];
  const Term b = node->operands[1];
  if (is_number(b.expr)) {
    const Integer& times = b.expr->value;
    if (node->op != Op::power || times < 1 || times > highest_written_power) return node;
    return times == 1 ? a.expr : (a * spelled_out(a.with(Op::power, b - 1).expr)).expr;
  }
  if (node->op == Op::shift_left) return (a * Term(2).with(Op::power, b)).expr;
  if (node->op == Op::shift_right) return (a / Term(2).with(Op::power, b)).expr;
  if (node->op == Op::bit_and && b.expr->op == Op::negate) {
    const Term size = b.expr->operands[0];
    return Term::choice(size.is(0), 0 * a, a - a.with(Op::bit_and, size - 1)).expr;
  }
  return node;
}

bool is_atom(const rules::Node& node) {
  const auto numbers = std::ranges::count_if(node.operands, rules::is_number);
  switch (node.op) {
    case Op::divide:
    case Op::remainder: return !is_number(node.operands[1]);
    case Op::power:
    case Op::gcd: return true;
    case Op::multiply:
    case Op::bit_and:
    case Op::bit_or:
    case Op::bit_xor:
    case Op::isprime:
    case Op::isqrt:
    case Op::bitlength:
    case Op::popcount: return numbers == 0;
    default: return false;
  }
}

}  // namespace

Atoms::Atoms(const Subject& subject, Precision precision)
    : subject_(&subject),
      precision_(precision),
      next_slot_(subject.over_states().variable_names.size()) {}

Expr Atoms::add_free(Level level) {
  if (variables_.size() == most_variables) throw NotLinear("too much here is not linear");
  variables_.push_back({next_slot_, level, nullptr});
  return rules::variable(next_slot_++);
}

Term Atoms::add_atom(const Term& meaning) {
  const auto is_unknown = [&](const rules::Node& node) {
    return is_aggregate(node.op) || (node.op == Op::variable &&
                                     std::ranges::count(slots(Level::target_atom), node.slot) == 0);
  };
  if (any_node(meaning.expr, is_unknown)) throw NotLinear("no fact describes this value");
  const Level latest = level_of(meaning.expr);
  const Expr atom = add_free(latest >= Level::target ? Level::target_atom
                             : latest >= Level::loop ? Level::loop_atom
                                                     : Level::state);
  variables_.back().meaning = meaning.expr;
  return atom;
}

Term Atoms::linear(const Expr& expr) { return guarded(spelled_out(expr)); }

Term Atoms::unguarded(const Expr& expr) { return plain(spelled_out(expr)); }

Term Atoms::guarded(const Expr& expr) {
  if (is_aggregate(expr->op)) return expr;
  const Expr node = map_children(expr, [&](const Expr& child) { return guarded(child).expr; });
  if (!is_atom(*expr)) return node;
  const Term a = node->operands.front();
  const Term b = node->operands.back();
  return Term::choice(is_read(a) & is_read(b) & is_defined(expr->op, a, b), plain(expr),
                      Term(1) / 0);
}

/// With no guards, so that a fact can be read everywhere.
Term Atoms::plain(const Expr& expr) {
  if (is_aggregate(expr->op)) return expr;
  const Expr node = map_children(expr, [&](const Expr& child) { return plain(child).expr; });
  if (!is_atom(*expr)) return node;
  const Term a = node->operands.front();
  const Term b = node->operands.back();
  switch (expr->op) {
    case Op::multiply: return product(a, b, precision_.reach);
    case Op::divide: return quotient(a, b).whole;
    case Op::remainder: return quotient(a, b).rest;
    default: return function(expr->op, a, b);
  }
}

Term Atoms::product(const Term& a, const Term& b, int reach) {
  for (const Product& old : products_) {
    if ((are_same(old.a, a) && are_same(old.b, b)) || (are_same(old.a, b) && are_same(old.b, a)))
      return old.value;
  }
  Term value = add_atom(a * b);
  add_product({a, b, value, reach});
  return value;
}

void Atoms::add_product(const Product& made) {
  std::vector<Product> sides{made};
  if (!are_same(made.a, made.b)) sides.push_back({made.b, made.a, made.value, made.reach});
  for (const auto& [times, factor, value, reach] : sides) {
    // A proof for all values of a parameter seldom turns on its first few.
    if (is_of_parameters(times) && !is_of_parameters(factor)) continue;
    facts_.push_back({is_multiple(times, factor, value, reach)});
    std::vector<Product> earlier;
    for (const Product& old : products_) {
      if (are_same(old.b, factor)) {
        earlier.push_back(old);
      } else if (are_same(old.a, factor)) {
        earlier.push_back({old.b, old.a, old.value, old.reach});
      }
    }
    for (const Product& old : earlier) {
      facts_.push_back(
          {is_multiple(times - old.a, factor, value - old.value, std::min(reach, old.reach))});
      // What is left is what there was, less what a loop takes.
      for (const Product& taken : earlier) {
        if (level_of(old.value.expr) != Level::state || level_of(value.expr) < Level::target ||
            level_of(taken.value.expr) != Level::loop_atom) {
          continue;
        }
        facts_.push_back(
            {is_multiple(times + taken.a - old.a, factor, value + taken.value - old.value, reach)});
      }
    }
  }
  const Facts more = facts_of_product(made.a, made.b, made.value, precision_);
  facts_.insert(facts_.end(), more.begin(), more.end());
  products_.push_back(made);
}

Atoms::Quotient Atoms::quotient(const Term& dividend, const Term& divisor) {
  for (const Quotient& old : quotients_) {
    if (are_same(old.dividend, dividend) && are_same(old.divisor, divisor)) return old;
  }
  const Term defined = divisor >= 1;
  const Term whole = add_atom(Term::choice(defined, dividend / divisor, 0));
  const Term rest = add_atom(Term::choice(defined, dividend % divisor, dividend));
  facts_.push_back({(defined & (rest >= 0) & (rest < divisor)) |
                    ((!defined) & whole.is(0) & rest.is(dividend))});
  add_product({whole, divisor, dividend - rest, precision_.reach});
  return quotients_.emplace_back(Quotient{dividend, divisor, whole, rest});
}

Term Atoms::function(Op op, const Term& a, const Term& b) {
  for (const Function& old : functions_) {
    if (old.op == op && are_same(old.a, a) && are_same(old.b, b)) return old.value;
  }
  const bool is_unary = op < Op::add;
  Term value = add_atom(
      Term::choice(is_defined(op, a, b), is_unary ? Term::of(op, {a.expr}) : a.with(op, b), 0));
  const Facts more = facts_of_function(op, a, b, value, precision_);
  facts_.insert(facts_.end(), more.begin(), more.end());
  functions_.push_back({op, a, b, value});
  if (op == Op::power && !is_number(a.expr) && is_of_parameters(a)) {
    // The powers of K leave 1 and K by turns, when divided by K + 1.
    const Term rest = quotient(value, a + 1).rest;
    facts_.push_back({(a < 1) | (b < 0) | rest.is(Term::choice((b % 2).is(0), 1, a))});
  }
  return value;
}

void Atoms::compare_quotients_with(const Expr& number, const Expr& expr) {
  any_node(spelled_out(expr), [&](const rules::Node& node) {
    if (node.op == Op::divide && is_atom(node)) product(number, plain(node.operands[1]), 0);
    return false;
  });
}

void Atoms::add_quotients_of(const Expr& number) {
  for (const Product& one : std::vector(products_)) {
    for (const auto& [times, factor] : {std::pair(one.a, one.b), std::pair(one.b, one.a)}) {
      const auto is_by_it = [&, &divisor = factor](const Quotient& old) {
        return are_same(old.divisor, divisor);
      };
      if (level_of(times.expr) == Level::loop && level_of(factor.expr) == Level::state &&
          !are_same(number, factor) && std::ranges::none_of(quotients_, is_by_it)) {
        quotient(number, factor);
      }
    }
  }
}

void Atoms::add_odd_parts() {
  for (const Quotient& one : quotients_) {
    const Term& number = one.dividend;
    if (level_of(number.expr) != Level::state || level_of(one.divisor.expr) == Level::state)
      continue;
    const Term odd =
        add_atom(Term::choice(number >= 1, number / number.with(Op::bit_and, 0 - number), 0));
    const Facts more = facts_of_odd_part(number, odd);
    facts_.insert(facts_.end(), more.begin(), more.end());
    facts_.push_back({(!one.divisor.is(odd)) | (number < 1) | one.rest.is(0)});
  }
}

bool Atoms::are_same(const Term& a, const Term& b) const {
  const std::optional<Affine> sum = subject_->as_sum(a.expr);
  return sum ? sum == subject_->as_sum(b.expr) : same_tree(a.expr, b.expr);
}

bool Atoms::is_of_parameters(const Term& term) const {
  return !any_node(term.expr, [&](const rules::Node& node) {
    return node.op == Op::variable && std::ranges::count(subject_->rules().parameters, node.slot,
                                                         &rules::Declaration::slot) == 0;
  });
}

Atoms::Level Atoms::level_of(const Expr& expr) const {
  Level latest = Level::state;
  for (const Variable& one : variables_) {
    if (one.level > latest && mentions(expr, one.slot)) latest = one.level;
  }
  return latest;
}

std::vector<rules::Slot> Atoms::slots(Level last) const {
  std::vector<rules::Slot> all;
  for (const rules::Declaration& name : subject_->over_states().coordinates)
    all.push_back(name.slot);
  std::vector<Variable> in_order = variables_;
  std::ranges::stable_sort(in_order, {}, &Variable::level);
  for (const Variable& one : in_order) {
    if (one.level <= last) all.push_back(one.slot);
  }
  return all;
}

IntegerSet Atoms::known(const IntegerSet& set, Level last) const {
  const std::size_t first = set.variables();
  const IntegerSet wider = set.with_free(first, slots(last).size() - first);
  return meeting(Fact::Kind::remainder, meeting(Fact::Kind::size, wider, first), first);
}

IntegerSet Atoms::meeting(Fact::Kind kind, IntegerSet set, std::size_t first) const {
  const std::vector<rules::Slot> all = slots(Level::target_atom);
  const auto added = std::span(all).first(set.variables()).subspan(first);
  const auto later = std::span(all).subspan(set.variables());
  for (const Fact& fact : facts_) {
    const auto is_mentioned = [&](rules::Slot slot) { return mentions(fact.holds.expr, slot); };
    if (fact.kind == kind && std::ranges::any_of(added, is_mentioned) &&
        std::ranges::none_of(later, is_mentioned)) {
      set = where(fact.holds, set);
    }
  }
  return set;
}

IntegerSet Atoms::where(const Term& test, const IntegerSet& set) const {
  // Reading inside a set of many pieces costs far more than reading everywhere.
  if (set.is_empty()) return set;
  std::vector<rules::Slot> own = slots(Level::target_atom);
  own.resize(set.variables());
  return set & read_condition(test.expr, own, IntegerSet::of(set.context(), own.size(), {}));
}

std::vector<IntegerSet> convex_pieces(const IntegerSet& set) {
  std::vector<IntegerSet> sets;
  for (const Conjunction& piece : set.pieces())
    sets.push_back(IntegerSet::of(set.context(), set.variables(), piece));
  return sets;
}

}  // namespace whowins::check
