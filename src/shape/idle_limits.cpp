// Tested in tests/problem/judge_test.cpp.
#include "shape/idle_limits.hpp"

#include <algorithm>

#include "shape/linear_form.hpp"

namespace whowins::shape {

std::vector<std::size_t> idle_limits(const rules::Rules& rules) {
  constexpr std::int64_t large_limit = 1000;
  constexpr std::int64_t longest_target = 200;
  const KnownBounds known = declared_bounds(rules);
  std::vector<std::size_t> idle;
  for (std::size_t i = 0; i < rules.coordinates.size(); ++i) {
    const rules::Declaration& name = rules.coordinates[i];
    if (name.is_list() || !name.highest || !rules::is_number(name.highest) ||
        name.highest->value < large_limit) {
      continue;
    }
    const auto may_raise = [&](const rules::MoveRule& move) {
      return std::ranges::any_of(move.parts, [&](const std::vector<rules::Expr>& part) {
        if (part[i]->size > longest_target) return true;
        const LinearForm fall = LinearForm::of_variable(name.slot) - LinearForm(part[i]);
        return bounds_of(fall.to_expr(), with_clauses(move.clauses, known)).low.value_or(-1) < 0;
      });
    };
    if (std::ranges::none_of(rules.moves, may_raise)) idle.push_back(i);
  }
  return idle;
}

}  // namespace whowins::shape
