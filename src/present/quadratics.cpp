// 4A (A u² + B u v + C v²) is w² - D v², for w = 2A u + B v and D = B² - 4AC. So the sign is that
// of |w| - √D |v|, which the floor of the root decides. Tested against the evaluator in
// tests/proof/claims_test.cpp.
#include "present/quadratics.hpp"

#include <fmt/format.h>

#include <map>

#include "check/term.hpp"
#include "rules/print.hpp"

namespace whowins::present {
namespace {

using rules::Expr;
using rules::Op;

/// A polynomial of degree 2 at most, over the parts of an expression that are not polynomials.
class Quadratic {
 public:
  /// From the numbers of a product's leaves, in order, to its factor, which is not 0.
  using Terms = std::map<std::vector<std::size_t>, Integer>;

  explicit Quadratic(const rules::Node& comparison) {
    terms = read(rules::make(Op::subtract, comparison.operands));
  }

  [[nodiscard]] bool has_products() const {
    const auto is_product = [](const auto& entry) { return entry.first.size() == 2; };
    return !is_too_high_ && std::ranges::any_of(terms, is_product);
  }
  /// Removes the product of two leaves, and returns its factor.
  Integer take(std::size_t a, std::size_t b) {
    const auto found = terms.extract({std::min(a, b), std::max(a, b)});
    return found ? found.mapped() : 0;
  }
  std::size_t number_of(const Expr& leaf) {
    for (std::size_t i = 0; i < leaves.size(); ++i) {
      if (same_tree(leaves[i], leaf)) return i;
    }
    leaves.push_back(leaf);
    return leaves.size() - 1;
  }

  std::vector<Expr> leaves;
  Terms terms;

 private:
  static void add(Terms& sum, const std::vector<std::size_t>& product, const Integer& factor) {
    sum[product] += factor;
    if (sum[product] == 0) sum.erase(product);
  }

  Terms times(const Terms& a, const Terms& b) {
    Terms result;
    for (const auto& [left, left_factor] : a) {
      for (const auto& [right, right_factor] : b) {
        std::vector<std::size_t> product;
        std::ranges::merge(left, right, std::back_inserter(product));
        is_too_high_ = is_too_high_ || product.size() > 2;
        if (!is_too_high_) add(result, product, left_factor * right_factor);
      }
    }
    return result;
  }

  Terms read(const Expr& expr) {
    const std::vector<Expr>& parts = expr->operands;
    Terms sum;
    if (is_number(expr)) {
      add(sum, {}, expr->value);
    } else if (expr->op == Op::add || expr->op == Op::subtract || expr->op == Op::negate) {
      if (parts.size() == 2) sum = read(parts[0]);
      for (const auto& [product, factor] : read(parts.back()))
        add(sum, product, expr->op == Op::add ? factor : -factor);
    } else if (expr->op == Op::multiply ||
               (expr->op == Op::power && is_number(parts[1]) && parts[1]->value == 2)) {
      const Terms first = read(parts[0]);
      sum = times(first, expr->op == Op::power ? first : read(parts[1]));
    } else {
      add(sum, {number_of(expr)}, 1);
    }
    return sum;
  }

  bool is_too_high_ = false;
};

bool is_extreme_of(const rules::Node& node, const Expr& a, const Expr& b) {
  if (node.op != Op::min && node.op != Op::max) return false;
  const std::vector<Expr>& own = node.operands;
  return (same_tree(own[0], a) && same_tree(own[1], b)) ||
         (same_tree(own[0], b) && same_tree(own[1], a));
}

/// `expr` where the test of `leaf` has this truth. The test of a `min` or `max` is that its first
/// operand is no less than its second.
Expr in_case(const Expr& expr, const Expr& leaf, bool truth) {
  const std::vector<Expr>& parts = leaf->operands;
  if ((leaf->op == Op::min || leaf->op == Op::max) && is_extreme_of(*expr, parts[0], parts[1]))
    return parts[(expr->op == Op::max) == truth ? 0 : 1];
  if (!same_tree(expr, leaf))
    return map_children(expr, [&](const Expr& child) { return in_case(child, leaf, truth); });
  if (leaf->op == Op::choice) return parts[truth ? 1 : 2];
  return truth ? parts[0] : rules::make(Op::negate, parts);
}

bool is_a_square(const Integer& number) {
  return mpz_perfect_square_p(number.to_mpz().get_mpz_t()) != 0;
}

/// `w * w` compared with `d * v * v`.
Expr squares_compared(Op op, const check::Term& w, const Integer& d, const check::Term& v) {
  using check::Term;
  Term above = d < 0 ? !(w.is(0) & v.is(0)) : !w.is(0);
  Term below = 0;
  if (d > 0) {
    const Term size = Term::of(Op::abs, {w.expr});
    const Term root = Term::of(Op::isqrt, {(d * v * v).expr});
    above = size > root;
    below = is_a_square(d) ? size < root : (!v.is(0)) & (size <= root);
  }
  switch (op) {
    case Op::less: return below.expr;
    case Op::greater: return above.expr;
    case Op::less_equal: return (!above).expr;
    case Op::greater_equal: return (!below).expr;
    case Op::equal: return (!(above | below)).expr;
    default: return (above | below).expr;
  }
}

}  // namespace

Expr without_quadratic(const rules::Node& comparison) {
  using check::Term;
  if (!rules::is_comparison(comparison.op)) return nullptr;
  Quadratic form(comparison);
  if (!form.has_products()) return nullptr;
  for (const Expr& leaf : form.leaves) {
    if (leaf->op != Op::min && leaf->op != Op::max && leaf->op != Op::abs && leaf->op != Op::choice)
      continue;
    const Term first = leaf->operands[0];
    const Term test = leaf->op == Op::choice ? first
                      : leaf->op == Op::abs  ? first >= 0
                                             : first >= leaf->operands[1];
    const Expr whole = rules::make(comparison);
    return ((test & in_case(whole, leaf, true)) | ((!test) & in_case(whole, leaf, false))).expr;
  }
  if (form.leaves.size() != 2) return nullptr;
  Term u = form.leaves[0];
  Term v = form.leaves[1];
  Integer a = form.take(0, 0);
  Integer b = form.take(0, 1);
  Integer c = form.take(1, 1);
  if (!form.terms.empty()) return nullptr;
  if (a == 0) {
    std::swap(a, c);
    std::swap(u, v);
  }
  // That leaves u v, which is a quarter of (u + v)² - (u - v)².
  if (a == 0)
    return squares_compared(comparison.op, b > 0 ? u + v : u - v, 1, b > 0 ? u - v : u + v);
  const std::map<Op, Op> turned{{Op::less, Op::greater},
                                {Op::greater, Op::less},
                                {Op::less_equal, Op::greater_equal},
                                {Op::greater_equal, Op::less_equal}};
  const Op op = a < 0 && turned.contains(comparison.op) ? turned.at(comparison.op) : comparison.op;
  return squares_compared(op, Term(2 * a) * u + Term(b) * v, b * b - 4 * a * c, v);
}

std::optional<std::string> ratio_words(const Expr& formula, const check::Subject& subject,
                                       const check::State& least) {
  const std::vector<rules::Declaration>& names = subject.over_states().coordinates;
  if (names.size() != 2 || std::ranges::min(least) < 0) return std::nullopt;
  const std::vector<Expr> both{rules::variable(names[0].slot), rules::variable(names[1].slot)};
  std::vector<std::string> ratios;
  any_node(formula, [&](const rules::Node& node) {
    if (node.op != Op::less) return false;
    Quadratic form(node);
    if (!form.has_products()) return false;
    const std::size_t larger = form.number_of(rules::make(Op::max, both));
    const std::size_t smaller = form.number_of(rules::make(Op::min, both));
    const Integer a = form.take(larger, larger);
    const Integer b =
        form.take(larger, smaller) + form.take(form.number_of(both[0]), form.number_of(both[1]));
    const Integer c = form.take(smaller, smaller);
    if (!form.terms.empty() || a <= 0 || c >= 0) return false;
    const std::string root = "√" + (b * b - 4 * a * c).to_string();
    ratios.push_back(fmt::format(
        "{}/{}", b == 0 ? root : "(" + (-b).to_string() + " + " + root + ")", (2 * a).to_string()));
    return false;
  });
  if (ratios.size() != 1) return std::nullopt;
  return fmt::format(
      "The squares say that the larger of {} and {} is less than {}{} times the smaller.",
      names[0].name, names[1].name, ratios[0] == "(1 + √5)/2" ? "φ = " : "", ratios[0]);
}

}  // namespace whowins::present
