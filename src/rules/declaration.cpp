#include "rules/declaration.hpp"

namespace whowins::rules {

std::vector<Expr> Declaration::limits() const {
  std::vector<Expr> ends;
  Declaration(*this).change_limits([&](const Expr& end) { return ends.emplace_back(end); });
  return ends;
}

void Declaration::change_limits(FunctionRef<Expr(const Expr&)> change) {
  for (Expr* end : {&lowest, &highest}) {
    if (*end) *end = change(*end);
  }
  for (std::vector<Interval>* group : {&lengths, &columns}) {
    for (Interval& interval : *group) {
      const bool is_exact = interval.is_exact();
      if (interval.lowest) interval.lowest = change(interval.lowest);
      if (interval.highest)
        interval.highest = is_exact ? interval.lowest : change(interval.highest);
    }
  }
}

}  // namespace whowins::rules
