// Where place values follow U(k + 2) = a U(k + 1) + b U(k) with b = 1 or -1, one more digit nearly
// multiplies a number by their ratio, which lies in the field of √D for D = a² + 4b. That gives
// floor(m g) exactly for one g = (c + √D) / 2. Any other root in that field is (u / v) √D / 2, and
//
//     floor(n u √D / 2v) = floor((floor(u n g) - c u n / 2) / v),   if c u is even.
//
// Tested against the evaluator, up to 40 digits, in tests/proof/claims_test.cpp.
#include "present/surds.hpp"

#include <array>

#include "automata/linear.hpp"
#include "automata/logic.hpp"
#include "present/digit_patterns.hpp"

namespace whowins::present {
namespace {

using automata::Automaton;
using automata::exists;
using automata::Numeration;
using rules::Expr;
using rules::Op;

std::optional<Integer> exact_root(const Integer& square) {
  const Integer root(mpz_class(sqrt(square.to_mpz())));
  return root * root == square ? std::optional(root) : std::nullopt;
}

int discriminant(Numeration numeration) {
  return numeration.a() * numeration.a() + 4 * numeration.b();
}

/// Multiplies the numbers of a product into `number`, and lists its other factors.
void gather_factors(const Expr& product, Integer& number, std::vector<Expr>& others) {
  const std::vector<Expr>& parts = product->operands;
  if (is_number(product)) {
    number *= product->value;
  } else if (product->op == Op::multiply) {
    for (const Expr& part : parts) gather_factors(part, number, others);
  } else if (product->op == Op::power && is_number(parts[1]) && parts[1]->value == 2) {
    others.insert(others.end(), 2, parts[0]);
  } else {
    others.push_back(product);
  }
}

}  // namespace

std::optional<Surd> Surd::root_of(const Expr& square) {
  const bool is_quotient = square->op == Op::divide && is_number(square->operands[1]);
  const Integer divisor = is_quotient ? square->operands[1]->value : 1;
  Integer number = 1;
  std::vector<Expr> others;
  gather_factors(is_quotient ? square->operands[0] : square, number, others);
  if (number < 1 || divisor < 1 || others.size() != 2 || !same_tree(others[0], others[1])) {
    return std::nullopt;
  }
  return Surd{others[0], number * divisor, divisor};
}

std::optional<Integer> Surd::whole_root() const { return exact_root(radicand); }

std::optional<Numeration> Surd::numeration() const {
  for (int digits = 2; digits <= Numeration::max_digits; ++digits) {
    for (const auto& one :
         {Numeration::with_recurrence(digits - 1, 1), Numeration::with_recurrence(digits, -1)}) {
      if (one && exact_root(radicand * discriminant(*one))) return one;
    }
  }
  return std::nullopt;
}

std::optional<Automaton> Surd::floor(automata::Variable number, automata::Variable result,
                                     Numeration numeration, Budget& budget) const {
  if (std::abs(numeration.b()) != 1 || numeration.order() > 2) return std::nullopt;
  const std::optional<Integer> root = exact_root(radicand * discriminant(numeration));
  if (!root) return std::nullopt;
  const bool is_ostrowski = numeration.is_ostrowski();
  const int a = numeration.a();
  const int c = is_ostrowski ? 2 - a : a;
  const Integer top = 2 * *root;
  const Integer bottom = divisor * discriminant(numeration);
  const int doubling = c * (top / gcd(top, bottom)) % 2 == 0 ? 1 : 2;
  const Integer u = top / gcd(top, bottom) * doubling;
  const Integer v = bottom / gcd(top, bottom) * doubling;

  const auto [n, out, low, high] = std::array{0, 1, 2, 3};
  const auto zero = [&](const Affine& sum) { return is_zero(sum, numeration, budget); };
  // `low` is floor(u n g), or else `high` is one more than that for every n but 0.
  const Automaton product = is_ostrowski
                                ? exists({high},
                                         {automata::beatty_pair(low, high, a, budget),
                                          zero(term(low) + term(n, a * u) - term(high))},
                                         budget)
                                : exists({low},
                                         {automata::with_a_last_zero(low, high, numeration, budget),
                                          zero(term(n, u) - term(low))},
                                         budget);
  const Affine rest =
      (is_ostrowski ? term(low) : term(high) - 1) - term(n, c * u / 2) - term(out, v);
  const Automaton rounded =
      exists({low, high},
             {product, is_at_least_zero(rest, numeration, budget),
              is_at_least_zero(Affine::number(v - 1) - rest, numeration, budget)},
             budget);
  return renamed(either(rounded, zero(term(n) + term(out)), budget), {{n, number}, {out, result}},
                 budget);
}

}  // namespace whowins::present
