// Reads expressions as Presburger sets.
//
// A value is a piecewise affine function with floors, and a loop over a range is one more
// variable. Each node is read together with the set `where` of all the points at which the
// evaluator could reach it, so a calculation that could fail is found, and refused, exactly as
// `and`, `or` and `? :` guard it. An operation that is not linear is still read when an operand
// takes only a few values there: one case for each.
//
// The cost is isl's, and so exponential at worst. Tested in tests/check/linear_reading_test.cpp,
// against the evaluator.

#include "check/linear_reader.hpp"

#include <isl/aff.h>
#include <isl/local_space.h>
#include <isl/map.h>
#include <isl/space.h>

#include <map>
#include <utility>

#include "check/isl_support.hpp"
#include "rules/arithmetic.hpp"

namespace whowins::check {
namespace {

using rules::Clause;
using rules::Expr;
using rules::Node;
using rules::Op;

constexpr int most_cases = 64;

/// A function that is right on the `where` that it was read for, and arbitrary elsewhere.
class Piecewise {
 public:
  Piecewise(const IntegerSet& where, FunctionRef<isl_pw_aff*()> make) {
    where.context()->run([&] { raw_.reset(make(), isl_pw_aff_free); });
  }

  [[nodiscard]] isl_pw_aff* copy() const { return isl_pw_aff_copy(raw_.get()); }
  [[nodiscard]] bool is_constant_by_pieces() const {
    return isl_pw_aff_is_cst(raw_.get()) == isl_bool_true;
  }
  /// The same function over the variables of `where`, which may have more.
  [[nodiscard]] Piecewise widened(const IntegerSet& where) const {
    const auto own = static_cast<std::size_t>(isl_pw_aff_dim(raw_.get(), isl_dim_in));
    if (own == where.variables()) return *this;
    return {where,
            [&] { return isl_pw_aff_add_dims(copy(), isl_dim_in, where.variables() - own); }};
  }

 private:
  std::shared_ptr<isl_pw_aff> raw_;
};

isl_local_space* space_of(const IntegerSet& where) {
  return isl_local_space_from_space(
      isl_space_set_alloc(where.context()->raw(), 0, static_cast<unsigned>(where.variables())));
}

Piecewise constant(const Integer& number, const IntegerSet& where) {
  return {where, [&] {
            return isl_pw_aff_from_aff(
                isl_aff_val_on_domain(space_of(where), to_isl(*where.context(), number)));
          }};
}

Piecewise variable(std::size_t index, const IntegerSet& where) {
  return {where, [&] { return isl_pw_aff_var_on_domain(space_of(where), isl_dim_set, index); }};
}

using Combine = isl_pw_aff* (*)(isl_pw_aff*, isl_pw_aff*);
Piecewise combine(Combine how, const Piecewise& a, const Piecewise& b, const IntegerSet& where) {
  const Piecewise left = a.widened(where);
  const Piecewise right = b.widened(where);
  return {where, [&] { return how(left.copy(), right.copy()); }};
}

using Compare = isl_set* (*)(isl_pw_aff*, isl_pw_aff*);
IntegerSet compare(Compare how, const Piecewise& a, const Piecewise& b, const IntegerSet& where) {
  const Piecewise left = a.widened(where);
  const Piecewise right = b.widened(where);
  return where & IntegerSet(where.context(), [&] { return how(left.copy(), right.copy()); });
}

Piecewise times(const Piecewise& a, const Integer& factor, const IntegerSet& where) {
  return combine(isl_pw_aff_mul, a, constant(factor, where), where);
}

Piecewise quotient(const Piecewise& a, const Integer& divisor, const IntegerSet& where) {
  const Piecewise dividend = divisor < 0 ? times(a, -1, where) : a;
  return {where, [&] {
            isl_val* size = to_isl(*where.context(), abs(divisor));
            return isl_pw_aff_floor(isl_pw_aff_scale_down_val(dividend.copy(), size));
          }};
}

Piecewise remainder(const Piecewise& a, const Integer& divisor, const IntegerSet& where) {
  return combine(isl_pw_aff_sub, a, times(quotient(a, divisor, where), divisor, where), where);
}

/// Builds a value from its values on sets that do not overlap.
class Patchwork {
 public:
  explicit Patchwork(const IntegerSet& where) : whole_(only_on(constant(0, where), where.none())) {}

  void add(const Piecewise& value, const IntegerSet& part) {
    whole_ = combine(isl_pw_aff_union_add, whole_, only_on(value.widened(part), part), part);
  }
  [[nodiscard]] const Piecewise& whole() const { return whole_; }

 private:
  static Piecewise only_on(const Piecewise& value, const IntegerSet& part) {
    return {part, [&] { return isl_pw_aff_intersect_domain(value.copy(), part.copy()); }};
  }

  Piecewise whole_;
};

/// Each point of `where`, followed by the value there.
IntegerSet graph(const Piecewise& value, const IntegerSet& where) {
  const IntegerSet wider = where.with_free(where.variables(), 1);
  return compare(isl_pw_aff_eq_set, variable(where.variables(), wider), value, wider);
}

struct CaseValue {
  Integer number;
  IntegerSet where;
};

/// `where` cut up by the numbers that `value` takes, if they are few.
std::optional<std::vector<CaseValue>> cases_of(const Piecewise& value, const IntegerSet& where) {
  IntegerSet numbers = graph(value, where).without(0, where.variables());
  std::vector<CaseValue> cases;
  if (!numbers.is_empty() && !numbers.highest(0)) return std::nullopt;
  while (!numbers.is_empty()) {
    const std::optional<Integer> least = numbers.lowest(0);
    if (!least || cases.size() == most_cases) return std::nullopt;
    cases.push_back({*least, where});
    numbers = numbers.where({.non_negative = {term(0, 1, -*least - 1)}});
  }
  if (cases.size() == 1) return cases;
  for (CaseValue& one : cases) {
    one.where = compare(isl_pw_aff_eq_set, value, constant(one.number, where), where);
  }
  return cases;
}

[[noreturn]] void refuse(const Node& node, std::string_view cause) {
  throw NotLinear(node.place.describe("note", cause));
}

[[noreturn]] void not_linear(const Node& node) { refuse(node, "this is not linear"); }

[[noreturn]] void could_fail(const Node& node, const std::string& cause) {
  refuse(node, "this could fail: " + cause);
}

std::vector<CaseValue> few_cases(const Piecewise& value, const IntegerSet& where,
                                 const Node& node) {
  std::optional<std::vector<CaseValue>> cases = cases_of(value, where);
  if (!cases) not_linear(node);
  return std::move(*cases);
}

Integer calculated(const Node& node, Op op, const Integer& a, const Integer& b) {
  try {
    return rules::calculate(op, a, b);
  } catch (const rules::Fault& fault) {
    could_fail(node, fault.what());
  }
}

/// `a & mask`, as a sum over the mask's runs of ones.
Piecewise masked(const Piecewise& a, const Integer& mask, const IntegerSet& where,
                 const Node& node) {
  if (mask < 0) return combine(isl_pw_aff_sub, a, masked(a, -mask - 1, where, node), where);
  if (mask.bit_length() > most_cases) not_linear(node);
  Piecewise sum = constant(0, where);
  for (Integer bit = 1; bit <= mask; bit *= 2) {
    if ((mask & bit) == 0) continue;
    const Integer low = bit;
    while ((mask & bit) != 0) bit *= 2;
    const Piecewise run = remainder(quotient(a, low, where), bit / low, where);
    sum = combine(isl_pw_aff_add, sum, times(run, low, where), where);
  }
  return sum;
}

/// The node's operation on `a` and the number `b`.
Piecewise with_number(const Node& node, const Piecewise& a, const Integer& b,
                      const IntegerSet& where) {
  const auto sum_less_shared_bits = [&](int copies) {
    return combine(isl_pw_aff_sub, combine(isl_pw_aff_add, a, constant(b, where), where),
                   times(masked(a, b, where, node), copies, where), where);
  };
  switch (node.op) {
    case Op::multiply: return times(a, b, where);
    case Op::divide:
    case Op::remainder:
      if (b == 0) could_fail(node, "division by zero");
      return node.op == Op::divide ? quotient(a, b, where) : remainder(a, b, where);
    case Op::shift_left: return times(a, calculated(node, Op::shift_left, 1, b), where);
    case Op::shift_right: return quotient(a, calculated(node, Op::shift_left, 1, b), where);
    case Op::bit_and: return masked(a, b, where, node);
    case Op::bit_or: return sum_less_shared_bits(1);
    case Op::bit_xor: return sum_less_shared_bits(2);
    default: break;
  }
  if (node.op == Op::power && b == 1) return a;
  Patchwork result(where);
  for (const CaseValue& one : few_cases(a, where, node)) {
    result.add(constant(calculated(node, node.op, one.number, b), where), one.where);
  }
  return result.whole();
}

/// A quotient or remainder by a positive variable, where the quotient is small.
Piecewise by_quotients(const Node& node, const Piecewise& a, const Piecewise& b,
                       const IntegerSet& where) {
  constexpr int reach = 6;
  const auto outside = [&](Compare how, int factor) {
    return !compare(how, a, times(b, factor, where), where).is_empty();
  };
  if (outside(isl_pw_aff_ge_set, reach) || outside(isl_pw_aff_lt_set, -reach)) not_linear(node);
  Patchwork result(where);
  for (int whole = -reach; whole < reach; ++whole) {
    const Piecewise rest = combine(isl_pw_aff_sub, a, times(b, whole, where), where);
    const IntegerSet part = compare(isl_pw_aff_lt_set, rest, b,
                                    compare(isl_pw_aff_ge_set, rest, constant(0, where), where));
    if (!part.is_empty()) result.add(node.op == Op::divide ? constant(whole, where) : rest, part);
  }
  return result.whole();
}

class Reader {
 public:
  using Body = FunctionRef<void(const IntegerSet&)>;

  Reader(const std::vector<rules::Slot>& slots, const IntegerSet& where) {
    for (std::size_t i = 0; i < slots.size(); ++i) bind(slots[i], variable(i, where));
  }

  /// The part of `where` in which the node's truth is `wanted`.
  IntegerSet condition(const Expr& expr, const IntegerSet& where, bool wanted = true) {
    if (where.is_empty()) return where.none();
    const Node& node = *expr;
    const std::vector<Expr>& operands = node.operands;
    if (rules::is_comparison(node.op)) {
      return compare(comparison(node.op, wanted), value(operands[0], where),
                     value(operands[1], where), where);
    }
    switch (node.op) {
      case Op::logical_not: return condition(operands[0], where, !wanted);
      case Op::logical_and:
      case Op::logical_or: {
        const bool goes_on = node.op == Op::logical_and;
        const IntegerSet first = condition(operands[0], where, wanted);
        if (wanted == goes_on) return condition(operands[1], first, wanted);
        try {
          // Pieces that may overlap are far fewer, so the guard is used only where it is needed.
          return first | condition(operands[1], where, wanted);
        } catch (const NotLinear&) {
          return first | condition(operands[1], where - first, wanted);
        }
      }
      case Op::choice: {
        const IntegerSet then = condition(operands[0], where);
        return condition(operands[1], then, wanted) | condition(operands[2], where - then, wanted);
      }
      case Op::member:
      case Op::any_over:
      case Op::all_over: {
        const IntegerSet found = witnessed(node, where);
        return wanted == (node.op != Op::all_over) ? found : where - found;
      }
      default:
        return compare(comparison(Op::not_equal, wanted), value(expr, where), constant(0, where),
                       where);
    }
  }

  Piecewise value(const Expr& expr, const IntegerSet& where) {
    const Node& node = *expr;
    const std::vector<Expr>& operands = node.operands;
    const auto both = [&](Combine how) {
      return combine(how, value(operands[0], where), value(operands[1], where), where);
    };
    switch (node.op) {
      case Op::number: return constant(node.value, where);
      case Op::variable:
        if (!variables_.contains(node.slot)) refuse(node, "a proof cannot follow this name here");
        return variables_.at(node.slot).widened(where);
      case Op::negate: return times(value(operands[0], where), -1, where);
      case Op::abs: {
        const Piecewise inner = value(operands[0], where);
        return combine(isl_pw_aff_max, inner, times(inner, -1, where), where);
      }
      case Op::add: return both(isl_pw_aff_add);
      case Op::subtract: return both(isl_pw_aff_sub);
      case Op::min: return both(isl_pw_aff_min);
      case Op::max: return both(isl_pw_aff_max);
      case Op::choice: return chosen(operands[0], operands[1], operands[2], where);
      case Op::length: return constant(std::ssize(items_of(operands[0])), where);
      case Op::item: return item(node, where);
      case Op::min_over:
      case Op::max_over: return extreme(node, where);
      case Op::sum_over: return sum(node, where);
      default: break;
    }
    if (rules::is_arithmetic(node.op) && !rules::is_comparison(node.op) &&
        node.op != Op::logical_not) {
      return by_cases(node, where);
    }
    return chosen(expr, rules::number(1), rules::number(0), where);
  }

  /// Calls `body` with sets whose union is every pass through the clauses. A loop adds variables
  /// to them, unless `unrolled`: then each call is one pass.
  void run(const std::vector<Clause>& clauses, std::size_t index, const IntegerSet& where,
           bool unrolled, Body body) {
    if (where.is_empty()) return;
    if (index == clauses.size()) return body(where);
    const Clause& clause = clauses[index];
    const auto rest_with = [&](const Piecewise& bound, const IntegerSet& inner) {
      bind(clause.slot, bound);
      run(clauses, index + 1, inner, unrolled, body);
    };
    switch (clause.kind) {
      case Clause::Kind::loop: return for_each_value(clause.expr, where, unrolled, rest_with);
      case Clause::Kind::binding: return rest_with(value(clause.expr, where), where);
      case Clause::Kind::condition:
        return run(clauses, index + 1, condition(clause.expr, where), unrolled, body);
    }
  }

  IntegerSet values(const std::vector<Expr>& exprs, const std::vector<Clause>& clauses,
                    const IntegerSet& where) {
    const std::size_t own = where.variables();
    IntegerSet all = where.none().with_free(own, exprs.size());
    run(clauses, 0, where, false, [&](const IntegerSet& inner) {
      IntegerSet found = inner;
      for (const Expr& expr : exprs) found = graph(value(expr, inner), found);
      all = all | found.without(own, inner.variables() - own);
    });
    return all;
  }

 private:
  static Compare comparison(Op op, bool wanted) {
    switch (op) {
      case Op::equal: return wanted ? isl_pw_aff_eq_set : isl_pw_aff_ne_set;
      case Op::not_equal: return wanted ? isl_pw_aff_ne_set : isl_pw_aff_eq_set;
      case Op::less: return wanted ? isl_pw_aff_lt_set : isl_pw_aff_ge_set;
      case Op::less_equal: return wanted ? isl_pw_aff_le_set : isl_pw_aff_gt_set;
      case Op::greater: return wanted ? isl_pw_aff_gt_set : isl_pw_aff_le_set;
      default: return wanted ? isl_pw_aff_ge_set : isl_pw_aff_lt_set;
    }
  }

  static const std::vector<Expr>& items_of(const Expr& list) {
    if (list->op != Op::list) refuse(*list, "this list needs a value");
    return list->operands;
  }

  void bind(rules::Slot slot, const Piecewise& bound) { variables_.insert_or_assign(slot, bound); }

  IntegerSet witnessed(const Node& node, const IntegerSet& where) {
    const std::size_t own = where.variables();
    IntegerSet found = where.none();
    const auto add = [&](const IntegerSet& inner) {
      found = found | inner.without(own, inner.variables() - own);
    };
    if (node.op == Op::member) {
      const Piecewise sought = value(node.operands[0], where);
      for_each_value(node.operands[1], where, false,
                     [&](const Piecewise& one, const IntegerSet& inner) {
                       add(compare(isl_pw_aff_eq_set, sought, one, inner));
                     });
    } else {
      run(node.clauses, 0, where, false, [&](const IntegerSet& inner) {
        add(condition(node.operands[0], inner, node.op == Op::any_over));
      });
    }
    return found;
  }

  Piecewise chosen(const Expr& test, const Expr& then, const Expr& otherwise,
                   const IntegerSet& where) {
    Patchwork result(where);
    for (const bool truth : {true, false}) {
      const IntegerSet part = condition(test, where, truth).simplified();
      if (!part.is_empty()) result.add(value(truth ? then : otherwise, part), part);
    }
    return result.whole();
  }

  Piecewise item(const Node& node, const IntegerSet& where) {
    const std::vector<Expr>& items = items_of(node.operands[0]);
    Patchwork result(where);
    for (const CaseValue& index : few_cases(value(node.operands[1], where), where, node)) {
      if (index.number < 0 || index.number >= std::ssize(items)) {
        could_fail(node, "an index out of range");
      }
      result.add(value(items[static_cast<std::size_t>(index.number.word())], index.where),
                 index.where);
    }
    return result.whole();
  }

  Piecewise extreme(const Node& node, const IntegerSet& where) {
    const IntegerSet terms = values(node.operands, node.clauses, where);
    const auto own = static_cast<unsigned>(where.variables());
    const bool least = node.op == Op::min_over;
    if (!where.is_subset_of(terms.without(own, 1))) {
      could_fail(node, least ? "min of nothing" : "max of nothing");
    }
    const Piecewise best(where, [&] {
      isl_map* map =
          isl_map_move_dims(isl_map_from_range(terms.copy()), isl_dim_in, 0, isl_dim_out, 0, own);
      return least ? isl_map_dim_min(map, 0) : isl_map_dim_max(map, 0);
    });
    const IntegerSet better =
        compare(least ? isl_pw_aff_lt_set : isl_pw_aff_gt_set, variable(own, terms), best, terms);
    if (!better.is_empty() || !where.is_subset_of((graph(best, where) & terms).without(own, 1))) {
      refuse(node, "isl gave a wrong value for this");
    }
    return best;
  }

  Piecewise sum(const Node& node, const IntegerSet& where) {
    Piecewise total = constant(0, where);
    run(node.clauses, 0, where, true, [&](const IntegerSet& inner) {
      Patchwork added(where);
      added.add(value(node.operands[0], inner), inner);
      total = combine(isl_pw_aff_union_add, total, added.whole(), where);
    });
    return total;
  }

  Piecewise by_cases(const Node& node, const IntegerSet& where) {
    Piecewise a = value(node.operands[0], where);
    if (node.operands.size() == 1) return with_number(node, a, 0, where);
    if (rules::is_number(node.operands[1]) && !where.is_empty()) {
      return with_number(node, a, node.operands[1]->value, where);
    }
    Piecewise b = value(node.operands[1], where);
    if (node.op == Op::multiply && (a.is_constant_by_pieces() || b.is_constant_by_pieces())) {
      return combine(isl_pw_aff_mul, a, b, where);
    }
    std::optional<std::vector<CaseValue>> cases = cases_of(b, where);
    const bool commutes = node.op == Op::multiply || node.op == Op::bit_and ||
                          node.op == Op::bit_or || node.op == Op::bit_xor;
    if (commutes && (!cases || rules::is_number(node.operands[0]))) {
      std::swap(a, b);
      cases = cases_of(b, where);
    }
    if (!cases && (node.op == Op::divide || node.op == Op::remainder)) {
      return by_quotients(node, a, b, where);
    }
    if (!cases) not_linear(node);
    Patchwork result(where);
    for (const CaseValue& one : *cases)
      result.add(with_number(node, a, one.number, one.where), one.where);
    return result.whole();
  }

  void for_each_value(const Expr& source, const IntegerSet& where, bool unrolled,
                      FunctionRef<void(const Piecewise&, const IntegerSet&)> visit) {
    if (source->op == Op::list || source->op == Op::list_variable) {
      for (const Expr& one : items_of(source)) visit(value(one, where), where);
      return;
    }
    if (source->op != Op::range) not_linear(*source);
    const Piecewise first = value(source->operands[0], where);
    const Piecewise last = value(source->operands[1], where);
    for (const CaseValue& step : few_cases(value(source->operands[2], where), where, *source)) {
      if (step.number < 1) could_fail(*source, "a step below 1");
      const std::size_t own = where.variables();
      const IntegerSet wider = step.where.with_free(own, 1);
      const Piecewise one = variable(own, wider);
      IntegerSet inner = compare(isl_pw_aff_le_set, first, one, wider);
      inner = compare(isl_pw_aff_le_set, one, last, inner).simplified();
      if (step.number > 1) {
        const Piecewise past = combine(isl_pw_aff_sub, one, first, wider);
        inner = compare(isl_pw_aff_eq_set, remainder(past, step.number, wider), constant(0, wider),
                        inner);
      }
      if (!unrolled) {
        visit(one, inner);
        continue;
      }
      for (const CaseValue& pass : few_cases(one, inner, *source)) {
        visit(constant(pass.number, where), pass.where.without(own, 1));
      }
    }
  }

  std::map<rules::Slot, Piecewise> variables_;
};

}  // namespace

IntegerSet read_condition(const Expr& condition, const std::vector<rules::Slot>& slots,
                          const IntegerSet& where) {
  return Reader(slots, where).condition(condition, where).simplified();
}

IntegerSet read_values(const std::vector<Expr>& values, const std::vector<Clause>& clauses,
                       const std::vector<rules::Slot>& slots, const IntegerSet& where) {
  return Reader(slots, where).values(values, clauses, where).simplified();
}

}  // namespace whowins::check
