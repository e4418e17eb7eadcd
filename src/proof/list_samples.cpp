#include "proof/list_samples.hpp"

#include <set>

namespace whowins::proof {

ListSamples::ListSamples(const check::LocalRules& local, const std::vector<rules::Expr>& more)
    : local_(local) {
  std::set<Integer> numbers{std::int64_t{1} << 62};
  for (const std::vector<rules::Expr>& exprs : {local.rules.expressions(), more}) {
    for (const rules::Expr& expr : exprs) {
      any_node(substitute(expr, {}), [&](const rules::Node& node) {
        if (node.op == rules::Op::number) numbers.insert(node.value);
        return false;
      });
    }
  }
  landmarks_.assign(numbers.begin(), numbers.end());
}

Integer ListSamples::near_a_landmark() {
  const int shift = static_cast<int>(below(3)) - 1;
  return landmarks_[below(landmarks_.size())] + shift;
}

Integer ListSamples::number_for(const rules::Declaration& name, Kind kind,
                                rules::Evaluator& evaluator) {
  if (!name.alphabet.empty())
    return int{static_cast<unsigned char>(name.alphabet[below(name.alphabet.size())])};
  const auto small = static_cast<int>(below(6));
  Integer value = kind != Kind::near && below(3) == 0 ? near_a_landmark()
                  : name.lowest                       ? evaluator.value(name.lowest) + small
                                                      : small - 2;
  if (name.highest) value = std::min(value, evaluator.value(name.highest));
  return name.lowest ? std::max(value, evaluator.value(name.lowest)) : value;
}

std::optional<Position> ListSamples::draw(Kind kind, rules::Evaluator& evaluator) {
  constexpr int longest = 100'000;
  Integer length = kind == Kind::long_list ? near_a_landmark() : -1;
  if (length < 0 || length > longest) length = static_cast<int>(below(7));
  for (const rules::Declaration& name : local_.rules.parameters) {
    const Integer value = name.slot == local_.length ? length : number_for(name, kind, evaluator);
    if (!evaluator.extent_of(name).allows(value)) return std::nullopt;
    evaluator.set(name.slot, value);
    given[name.slot] = rules::number(value);
  }
  std::vector<Datum> values;
  for (const rules::Declaration& name : local_.rules.coordinates) {
    std::vector<Datum> items;
    while (name.is_list() && length > std::ssize(items)) {
      const bool repeats = kind == Kind::long_list && items.size() >= 2;
      items.push_back(repeats ? Datum(items.back()) : number_for(name, kind, evaluator));
    }
    values.push_back(name.is_list() ? Datum(std::move(items)) : number_for(name, kind, evaluator));
    evaluator.set(name.slot, values.back());
  }
  Position position = rules::pack(values, local_.rules);
  return evaluator.in_range(position) ? std::optional(std::move(position)) : std::nullopt;
}

}  // namespace whowins::proof
