// Tested in tests/proof/linear_test.cpp.
#include "present/sum_text.hpp"

#include <fmt/format.h>

#include <utility>

namespace whowins::present {

std::string sum_text(const Affine& sum, const std::vector<std::string>& names) {
  std::string text;
  const auto add = [&](const Integer& factor, const std::string& name) {
    text += text.empty() ? (factor < 0 ? "-" : "") : (factor < 0 ? " - " : " + ");
    const bool is_bare = name.find(' ') == std::string::npos || (abs(factor) == 1 && text != "-");
    if (name.empty() || abs(factor) != 1)
      text += abs(factor).to_string() + (name.empty() ? "" : "*");
    text += is_bare ? name : "(" + name + ")";
  };
  Integer constant = sum.constant;
  for (const bool positive : {true, false}) {
    for (std::size_t i = 0; i < sum.coefficients.size(); ++i) {
      const Integer& factor = sum.coefficients[i];
      if (factor != 0 && (factor > 0) == positive) add(factor, names[i]);
    }
    // "5 - x", not "-x + 5".
    if (positive && text.empty() && constant > 0) add(std::exchange(constant, 0), "");
  }
  if (constant != 0 || text.empty()) add(constant, "");
  return text;
}

std::string comparison_text(const Affine& sum, bool or_more,
                            const std::vector<std::string>& names) {
  // The side with the first variable goes on the left.
  const std::vector<int> used = sum.variables();
  const Integer sign = used.empty() || sum.at(used.front()) > 0 ? 1 : -1;
  Affine left;
  Affine right = Affine::number(-sign * sum.constant);
  for (const int i : used) {
    Affine& side = sign * sum.at(i) > 0 ? left : right;
    side = side + term(i, abs(sum.at(i)));
  }
  const char* relation = !or_more ? "==" : sign > 0 ? ">=" : "<=";
  if (or_more && !right.is_constant() && right.constant == sign) {
    right.constant = 0;
    relation = sign > 0 ? ">" : "<";
  }
  return fmt::format("{} {} {}", sum_text(left, names), relation, sum_text(right, names));
}

}  // namespace whowins::present
