// The "branch distance" of search-based testing (Korel, 1990), which gives a repair a slope to go
// down. It costs what evaluating does. Tested in tests/stress/inputs_test.cpp.
#include "stress/distance.hpp"

#include <algorithm>

namespace whowins::stress {
namespace {

using rules::Op;

/// Looking for the nearest item of a longer list would make a loop over that list quadratic.
constexpr std::size_t most_items_to_compare = 64;

Integer gap_between(const Datum& a, const Datum& b) {
  if (!a.is_list()) return abs(a.number() - b.number());
  Integer gap = std::abs(std::ssize(a.items()) - std::ssize(b.items()));
  for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i) gap += gap_between(a[i], b[i]);
  return gap;
}

class Gauge {
 public:
  explicit Gauge(rules::Evaluator& evaluator) : evaluator_(evaluator) {}

  Integer to(bool wanted, const rules::Expr& expr) {
    const std::vector<rules::Expr>& operands = expr->operands;
    try {
      if (expr->op == Op::logical_not) return to(!wanted, operands[0]);
      if (expr->op == Op::logical_and || expr->op == Op::logical_or) {
        const Integer first = to(wanted, operands[0]);
        if ((expr->op == Op::logical_and) == wanted) return first + to(wanted, operands[1]);
        return first == 0 ? first : std::min(first, to(wanted, operands[1]));
      }
      if (expr->op == Op::all_over || expr->op == Op::any_over) return over_clauses(wanted, *expr);
      if (is_comparison(expr->op)) return of_comparison(wanted, *expr);
      if ((evaluator_.value(expr) != 0) == wanted) return 0;
      return wanted && expr->op == Op::member ? to_nearest_item(*expr) : 1;
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::bad_input) throw;
      return 1;
    }
  }

 private:
  Integer over_clauses(bool wanted, const rules::Node& node) {
    const bool needs_all = (node.op == Op::all_over) == wanted;
    std::optional<Integer> found;
    evaluator_.for_each_choice(node.clauses, [&] {
      const Integer one = to(wanted, node.operands[0]);
      found = !found ? one : needs_all ? *found + one : std::min(*found, one);
      return needs_all || one > 0 ? Next::proceed : Next::stop;
    });
    return found.value_or(needs_all ? 0 : 1);
  }

  Integer of_comparison(bool wanted, const rules::Node& node) {
    const rules::Expr& left = node.operands[0];
    const bool is_equation = node.op == (wanted ? Op::equal : Op::not_equal);
    if (is_equation) {
      const auto& sides = left->op == Op::order ? left->operands : node.operands;
      return gap_between(evaluator_.datum(sides[0]), evaluator_.datum(sides[1]));
    }
    const Integer excess = evaluator_.value(left) - evaluator_.value(node.operands[1]);
    if (node.op == Op::equal || node.op == Op::not_equal) return excess == 0;
    const bool is_less = (node.op == Op::less || node.op == Op::less_equal) == wanted;
    const bool is_strict = (node.op == Op::less || node.op == Op::greater) == wanted;
    return std::max((is_less ? excess : -excess) + is_strict, Integer(0));
  }

  Integer to_nearest_item(const rules::Node& member) {
    const Datum sought = evaluator_.datum(member.operands[0]);
    const rules::Expr& source = member.operands[1];
    if (source->op == Op::range || source->op == Op::primes) {
      return std::max({evaluator_.value(source->operands[0]) - sought.number(),
                       sought.number() - evaluator_.value(source->operands[1]), Integer(1)});
    }
    if (source->op == Op::subsets) return 1;
    const Datum list = evaluator_.datum(source);
    if (list.size() == 0 || list.size() > most_items_to_compare) return 1;
    Integer least = gap_between(sought, list[0]);
    for (const Datum& item : list.items()) least = std::min(least, gap_between(sought, item));
    return least;
  }

  rules::Evaluator& evaluator_;
};

}  // namespace

Integer distance_from(const rules::Expr& condition, rules::Evaluator& evaluator) {
  return Gauge(evaluator).to(true, condition);
}

}  // namespace whowins::stress
