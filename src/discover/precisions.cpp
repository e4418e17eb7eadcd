#include "discover/precisions.hpp"

#include <numeric>

namespace whowins::discover {

int modulus_for(const std::vector<rules::Expr>& formulas, int first) {
  constexpr int most = check::Precision::most_modulus;
  const auto add = [&](const rules::Node& node) {
    if (node.op != rules::Op::remainder || !is_number(node.operands[1])) return false;
    const Integer& divisor = node.operands[1]->value;
    if (divisor < 1 || divisor > most) return false;
    const int multiple = std::lcm(first, static_cast<int>(divisor.word()));
    if (multiple <= most) first = multiple;
    return false;
  };
  for (const rules::Expr& formula : formulas) {
    if (formula) any_node(formula, add);
  }
  return first;
}

std::vector<int> reaches_for(int effort) {
  return effort == 0 ? std::vector{1} : std::vector{1, 2, 4};
}

}  // namespace whowins::discover
