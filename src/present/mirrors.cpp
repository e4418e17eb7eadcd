// Two alternatives suggest a pool of tests: their own, and those that say in one what a test of
// each says on its side. Of those that hold on both, the fewest that keep out all other states are
// taken. The pool is only a guess: isl decides what holds. Tested in tests/proof/wording_test.cpp.
#include "present/mirrors.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "present/statement.hpp"
#include "present/sum_text.hpp"
#include "rules/print.hpp"

namespace whowins::present {
namespace {

using check::IntegerSet;
using rules::Expr;
using rules::Op;

class MirrorJoiner {
 public:
  MirrorJoiner(check::Subject& subject, const check::LinearGame& game)
      : subject_(subject), game_(game), names_(subject.names()) {}

  /// The `earlier` conditions have had their turn, so where they hold nothing matters.
  void join(check::Alternatives& where, const check::Alternatives& earlier) {
    std::optional<IntegerSet> open;
    std::optional<IntegerSet> unwanted;
    for (std::size_t i = 0; i < where.size(); ++i) {
      for (std::size_t k = i + 1; k < where.size(); ++k) {
        const std::vector<std::string> pool = pool_for(tests_of(where[i]), tests_of(where[k]));
        if (pool.empty()) continue;
        if (!open) {
          open = game_.domain - states_of(earlier);
          unwanted = *open - states_of(where);
        }
        const std::string one = fewest(pool, states_of({where[i], where[k]}) & *open, *unwanted);
        if (one.empty() || one.size() > joined({where[i], where[k]}, " or ").size()) continue;
        where[i] = one;
        where.erase(where.begin() + static_cast<std::ptrdiff_t>(k));
        k = i;
      }
    }
  }

 private:
  /// One side of an `and`. If it has a `sum`, it says that this is 0, or `or_more`.
  struct Test {
    Expr expr;
    std::optional<Affine> sum{};
    bool or_more = false;
  };
  using Tests = std::vector<Test>;

  IntegerSet states_of(const check::Alternatives& where) {
    IntegerSet all = game_.domain.none();
    for (const std::string& one : where) all = all | game_.where(subject_.parse(one, "statement"));
    return all;
  }

  Tests tests_of(const std::string& alternative) {
    Tests tests;
    Expr rest = subject_.parse(alternative, "statement");
    for (; rest->op == Op::logical_and; rest = Expr(rest->operands[0])) {
      tests.insert(tests.begin(), test_of(rest->operands[1]));
    }
    tests.insert(tests.begin(), test_of(rest));
    return tests;
  }

  [[nodiscard]] Test test_of(const Expr& expr) const {
    const Op op = expr->op;
    if (!rules::is_comparison(op) || op == Op::not_equal) return {expr};
    const auto gap = subject_.as_sum(rules::make(Op::subtract, expr->operands));
    if (!gap) return {expr};
    const int sign = op == Op::less || op == Op::less_equal ? -1 : 1;
    return {expr, sign * *gap - (op == Op::less || op == Op::greater ? 1 : 0), op != Op::equal};
  }

  [[nodiscard]] std::string text_of(const Expr& test) const {
    const std::string text = to_text(test, subject_.rules());
    return test->op == Op::choice || test->op == Op::logical_or ? "(" + text + ")" : text;
  }

  static bool has(const Tests& tests, const Affine& sum, bool or_more) {
    return std::ranges::any_of(tests, [&](const Test& test) {
      return test.or_more == or_more && (test.sum == sum || (!or_more && test.sum == -1 * sum));
    });
  }
  /// The comparisons that `others` lack.
  static Tests own_sums(Tests tests, const Tests& others) {
    std::erase_if(tests,
                  [&](const Test& one) { return !one.sum || has(others, *one.sum, one.or_more); });
    return tests;
  }

  static Integer common_factor(const Affine& a, const Affine& b) {
    Integer common = gcd(a.constant, b.constant);
    for (const Affine* sum : {&a, &b}) {
      for (const Integer& factor : sum->coefficients) common = gcd(common, factor);
    }
    return common;
  }
  static Affine over(Affine sum, const Integer& divisor) {
    for (Integer& factor : sum.coefficients) factor = factor / divisor;
    sum.constant = sum.constant / divisor;
    return sum;
  }
  [[nodiscard]] std::string abs_text(const Affine& sum) const {
    const bool is_turned = !sum.is_constant() && sum.at(sum.variables().front()) < 0;
    return "abs(" + sum_text(is_turned ? -1 * sum : sum, names_) + ")";
  }

  /// For f and g that are c + d and c - d, with no variable in both c and d.
  void add_distances(const Test& f, const Test& g, std::vector<std::string>& pool) const {
    for (const int sign : {1, -1}) {
      const Affine centre = *f.sum + sign * *g.sum;
      const Affine offset = *f.sum - sign * *g.sum;
      const auto is_shared = [&](int variable) { return centre.at(variable) != 0; };
      if (f.or_more != g.or_more || (f.or_more && sign < 0) || offset.is_constant() ||
          std::ranges::any_of(offset.variables(), is_shared)) {
        continue;
      }
      const Affine c = over(centre, common_factor(centre, offset));
      const std::string distance = abs_text(over(offset, common_factor(centre, offset)));
      const auto add = [&](const char* relation, const Affine& bound) {
        pool.push_back(fmt::format("{} {} {}", distance, relation, sum_text(bound, names_)));
      };
      if (!f.or_more) {
        for (const int side : {1, -1}) add("==", side * c);
      } else if (c.constant == -1 && !c.is_constant()) {
        add("<", c + 1);
        add(">", -1 * c - 1);
      } else {
        add("<=", c);
        add(">=", -1 * c);
      }
    }
  }

  /// Two sums have one sign where their sum is farther from 0 than their difference.
  void add_like_signs(const std::vector<Affine>& turning, std::vector<std::string>& pool) const {
    for (std::size_t i = 0; i < turning.size(); ++i) {
      for (std::size_t k = 0; k < i; ++k) {
        const Affine far = turning[i] + turning[k];
        const Affine near = turning[i] - turning[k];
        if (far.is_constant() || near.is_constant()) continue;
        const Integer common = common_factor(far, near);
        for (const char* relation : {">=", ">"}) {
          pool.push_back(fmt::format("{} {} {}", abs_text(over(far, common)), relation,
                                     abs_text(over(near, common))));
        }
      }
    }
  }

  /// The `tests`, said of the lesser of two variables as `low` and of the greater as `high`.
  void add_in_order(const Tests& tests, std::size_t low, std::size_t high,
                    std::vector<std::string>& pool) const {
    const std::vector<Expr> pair{rules::variable(game_.slots[std::min(low, high)]),
                                 rules::variable(game_.slots[std::max(low, high)])};
    const rules::Substitution ordered{{game_.slots[low], rules::make(Op::min, pair)},
                                      {game_.slots[high], rules::make(Op::max, pair)}};
    std::vector<std::string> names = names_;
    names[high] = abs_text(term(low) - term(high));
    for (const Test& test : tests) {
      const bool is_gap = test.sum && test.sum->at(low) == -test.sum->at(high);
      pool.push_back(
          is_gap ? comparison_text(*test.sum - term(low, test.sum->at(low)), test.or_more, names)
                 : text_of(substitute(test.expr, ordered)));
    }
  }

  /// Empty if nothing in the two is mirrored.
  [[nodiscard]] std::vector<std::string> pool_for(const Tests& a, const Tests& b) const {
    const Tests only_a = own_sums(a, b);
    const Tests only_b = own_sums(b, a);
    if (a.size() != b.size() || only_a.size() != only_b.size() || only_a.empty()) return {};
    std::vector<std::string> pool;
    std::vector<Affine> turning;
    for (const Test& f : only_a) {
      for (const Test& g : only_b) {
        add_distances(f, g, pool);
        if (f.or_more && g.or_more && (*f.sum + *g.sum).is_constant()) {
          turning.push_back(*f.sum - *g.sum);
        }
      }
    }
    add_like_signs(turning, pool);
    for (std::size_t x = 0; x < names_.size(); ++x) {
      for (std::size_t y = 0; y < x; ++y) {
        const auto is_swapped = [&](const Test& f) {
          return has(b, *f.sum + (f.sum->at(y) - f.sum->at(x)) * (term(x) - term(y)), f.or_more);
        };
        if (!std::ranges::all_of(only_a, is_swapped)) continue;
        add_in_order(a, x, y, pool);
        add_in_order(a, y, x, pool);
      }
    }
    if (pool.empty()) return {};
    std::vector<std::string> all;
    for (const Test& test : a) all.push_back(text_of(test.expr));
    for (std::string& test : pool) {
      if (std::ranges::count(all, test) == 0) all.push_back(std::move(test));
    }
    return all;
  }

  /// Tests that hold on `wanted`, and together nowhere in `unwanted`. Empty if there are none.
  std::string fewest(const std::vector<std::string>& pool, const IntegerSet& wanted,
                     const IntegerSet& unwanted) {
    std::vector<std::string> kept;
    std::map<std::string, IntegerSet> sets;
    for (const std::string& test : pool) {
      const IntegerSet holds = states_of({test});
      if (!wanted.is_subset_of(holds)) continue;
      kept.push_back(test);
      sets.emplace(test, holds);
    }
    const auto suffice_without = [&](const std::string& dropped) {
      IntegerSet left = unwanted;
      for (const std::string& test : kept) left = test == dropped ? left : left & sets.at(test);
      return left.is_empty();
    };
    if (!suffice_without("")) return "";
    std::vector<std::string> by_length = kept;
    std::ranges::stable_sort(by_length, std::greater(), &std::string::size);
    for (const std::string& test : by_length) {
      if (kept.size() > 1 && suffice_without(test)) std::erase(kept, test);
    }
    return fmt::format("{}", fmt::join(kept, " and "));
  }

  check::Subject& subject_;
  const check::LinearGame& game_;
  std::vector<std::string> names_;
};

}  // namespace

check::LinearSolution with_mirrors_joined(check::LinearSolution solution, check::Subject& subject,
                                          const check::LinearGame& game, Budget& budget) {
  // Better words are worth only a brief search.
  constexpr std::int64_t most_steps = 40'000'000;
  constexpr std::size_t most_alternatives = 12;
  constexpr std::size_t longest_alternative = 200;
  if (!solution.modulus.empty()) return solution;
  try {
    const check::SetContext::Watch watch(game.context(), budget, most_steps);
    MirrorJoiner joiner(subject, game);
    check::Alternatives earlier;
    for (check::LinearSolution::Case& one : solution.cases) {
      const auto is_long = [](const std::string& text) {
        return text.size() > longest_alternative;
      };
      if (one.where.size() > most_alternatives || std::ranges::any_of(one.where, is_long)) break;
      joiner.join(one.where, earlier);
      earlier.insert(earlier.end(), one.where.begin(), one.where.end());
    }
  } catch (const check::NotLinear&) {
    budget.check();  // A later case need make sense only where no earlier one holds.
  } catch (const OutOfSteps&) {
    budget.check();
  }
  return solution;
}

}  // namespace whowins::present
