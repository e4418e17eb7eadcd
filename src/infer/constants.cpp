// A constant has been tested if changing it changes the answer of some example, which is mutation
// testing. Tested in tests/infer/.
#include "infer/constants.hpp"

#include <algorithm>

namespace whowins::infer {
namespace {

using NumberChange = FunctionRef<Integer(const Integer&)>;

/// Any test passes those up to this.
constexpr int plainly_reached = 3;

Datum with_numbers(const Datum& value, NumberChange change) {
  if (!value.is_list()) return change(value.number());
  std::vector<Datum> items;
  for (const Datum& item : value.items()) items.push_back(with_numbers(item, change));
  return Datum(std::move(items));
}

rules::Expr with_constants(const rules::Expr& expr, NumberChange change) {
  if (!is_constant(expr))
    return map_children(expr,
                        [&](const rules::Expr& child) { return with_constants(child, change); });
  if (expr->type.is_text) return expr;
  return constant(with_numbers(constant_value(expr), change), expr->type, expr->place);
}

/// The sources of loops over exponents, whose ends only stand for "all powers".
std::set<rules::Expr> exponent_ranges(const rules::Rules& rules) {
  using rules::Op;
  std::set<rules::Expr> ranges;
  for (const rules::MoveRule& move : rules.moves) {
    for (const rules::Clause& clause : move.clauses) {
      if (clause.expr->op != Op::range || !is_number(clause.expr->operands[1])) continue;
      const auto raises = [&](const rules::Node& node) {
        return (node.op == Op::power || node.op == Op::shift_left) &&
               mentions(node.operands[1], clause.slot);
      };
      const auto uses_it = [&](const rules::Expr& expr) { return any_node(expr, raises); };
      constexpr int beyond_any_test = 16;
      if (clause.expr->operands[1]->value >= beyond_any_test &&
          std::ranges::any_of(move.expressions(), uses_it))
        ranges.insert(clause.expr);
    }
  }
  return ranges;
}

/// Where the rules count digits or bits, or take a root, a small number may stand for a large one.
std::set<Integer> bounds_on_slow_growth(const Box& box) {
  using rules::Op;
  bool grows_slowly = false;
  std::set<Integer> bounds;
  (void)box.changed([&](const rules::Expr& expr) {
    any_node(expr, [&](const rules::Node& node) {
      grows_slowly |= node.op == Op::digits || node.op == Op::text || node.op == Op::bitlength ||
                      node.op == Op::popcount || node.op == Op::isqrt;
      for (const rules::Expr& side : node.operands) {
        if (is_comparison(node.op) && is_number(side) && side->value > 1)
          bounds.insert(side->value);
      }
      return false;
    });
    return expr;
  });
  return grows_slowly ? bounds : std::set<Integer>();
}

std::unique_ptr<Box> box_with_constants(const Box& box, NumberChange change) {
  const std::set<rules::Expr> exempt = exponent_ranges(box.rules());
  return box.changed([&](const rules::Expr& expr) {
    return exempt.contains(expr) ? expr : with_constants(rules::substitute(expr, {}), change);
  });
}

bool changes_an_answer(Box& other, const std::vector<Example>& examples, Budget& budget) {
  constexpr int tries = 150;
  stress::Random random(1);
  const std::int64_t last_step = budget.steps_spent() + Budget::steps_in_a_second / 5;
  for (int i = 0; i < tries && budget.steps_spent() < last_step; ++i) {
    const Example& example = examples[random.below(examples.size())];
    try {
      Budget brief = budget.with_steps(Budget::steps_in_a_second / 50);
      const std::vector<Example> found = other.solve(example.values, random, brief);
      if (!found.empty() && found[0].answer != example.answer) return true;
    } catch (const Error& error) {
      if (error.kind() == Error::Kind::interrupted) throw;
      budget.check();
    }
  }
  return false;
}

/// A name that is never small needs the others to have been large beside it.
std::optional<Integer> untested_limit(const Box& box, const std::vector<Example>& examples) {
  Integer highest_floor;
  std::optional<Integer> reached;
  for (std::size_t v = 0; v < box.variables().size(); ++v) {
    const auto& [declared, is_size] = box.variables()[v];
    if (declared.is_text || is_size) continue;
    Bulk bulk;
    for (const Example& example : examples) bulk.add(example.values[v], false);
    if (declared.lowest && is_number(declared.lowest))
      highest_floor = std::max(highest_floor, declared.lowest->value);
    if (!declared.highest || !is_number(declared.highest) || declared.highest->value > bulk.largest)
      reached = std::min(reached.value_or(bulk.largest), bulk.largest);
  }
  const bool is_untested =
      highest_floor > plainly_reached && reached && *reached < 3 * highest_floor;
  return is_untested ? std::optional(highest_floor) : std::nullopt;
}

}  // namespace

std::set<Integer> constants_of(const Box& box) {
  std::set<Integer> constants;
  box_with_constants(box, [&](const Integer& value) {
    constants.insert(abs(value));
    return value;
  });
  return constants;
}

std::optional<Integer> untested_constant(const Box& box, const std::vector<Example>& examples,
                                         Budget& budget) {
  constexpr int most_tested = 6;
  std::set<Integer> constants = constants_of(box);
  constants.erase(constants.begin(), constants.upper_bound(plainly_reached));
  constants.merge(bounds_on_slow_growth(box));
  int tested = 0;
  for (auto own = constants.rbegin(); own != constants.rend() && tested < most_tested;
       ++own, ++tested) {
    const auto matters_if = [&](const Integer& instead) {
      const auto other = box_with_constants(box, [&](const Integer& value) {
        return value == *own ? instead : value == -*own ? -instead : value;
      });
      return changes_an_answer(*other, examples, budget);
    };
    if (!matters_if(2 * *own) && !matters_if(*own + 1)) return *own;
  }
  return untested_limit(box, examples);
}

}  // namespace whowins::infer
