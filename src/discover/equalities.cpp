// Small sums are tried, the simplest first. One that is the same on a few lost states is tested on
// all of them, and either holds or adds one to the few, which can happen once for each variable.
// Tested in tests/proof/wording_test.cpp.
#include "discover/equalities.hpp"

#include <algorithm>
#include <cmath>

#include "automata/logic.hpp"
#include "present/sum_text.hpp"

namespace whowins::discover {
namespace {

using Factors = std::vector<int>;

/// Those whose first factor is positive: the lightest first, and then those that change sign least.
std::vector<Factors> small_sums(int width) {
  constexpr double most_sums = 20'000;
  const int most = std::min(8, static_cast<int>((std::pow(most_sums, 1.0 / width) - 1) / 2));
  std::vector<std::pair<std::pair<int, int>, Factors>> ranked;
  Factors factors(width, most);
  while (std::ranges::any_of(factors, [](int factor) { return factor != 0; })) {
    int weight = 0;
    int turns = 0;
    int last = 1;
    for (const int factor : factors) {
      weight += std::abs(factor);
      if (factor != 0 && factor * std::exchange(last, factor) < 0) ++turns;
    }
    ranked.push_back({{weight, turns}, factors});
    for (int i = width - 1; factors[i]-- == -most; --i) factors[i] = most;
  }
  std::ranges::stable_sort(ranked, {}, [](const auto& one) { return one.first; });
  std::vector<Factors> sums;
  sums.reserve(ranked.size());
  for (auto& one : ranked) sums.push_back(std::move(one.second));
  return sums;
}

Integer sum_at(const Factors& factors, const automata::Tuple& point) {
  Integer sum = 0;
  for (std::size_t i = 0; i < factors.size(); ++i) sum += factors[i] * point[i];
  return sum;
}

/// What is left of `sum` after elimination by `rows`, each of which is what was left of another.
Affine eliminated(Affine sum, const std::vector<Affine>& rows) {
  for (const Affine& row : rows) {
    const int pivot = row.variables().front();
    sum = row.at(pivot) * sum - sum.at(pivot) * row;
  }
  return sum;
}

/// Where the ranges put four variables in order, "b - a == d - c" speaks of their gaps.
std::string equation_text(const Affine& sum, Study& subject, Budget& budget) {
  const std::vector<std::string> names = subject.names();
  const std::vector<int> used = sum.variables();
  if (used.size() == 4) {
    const check::IntegerSet& domain = subject.linear(budget).domain;
    const check::SetContext::Watch watch(*domain.context(), budget);
    const Affine first = term(used[1]) - term(used[0]);
    const Affine second = term(used[3]) - term(used[2]);
    const auto is_gap = [&](const Affine& gap) {
      return domain.where({.non_negative = {-1 * gap - 1}}).is_empty();
    };
    if ((sum + first - second).is_constant() && is_gap(first) && is_gap(second)) {
      return present::sum_text(first, names) + " == " + present::sum_text(sum + first, names);
    }
  }
  return present::comparison_text(sum, false, names);
}

}  // namespace

std::optional<check::Reading> as_equalities(const automata::Automaton& lost,
                                            const check::AutomaticGame& game, Study& subject,
                                            Budget& budget) {
  if (lost.is_empty()) return std::nullopt;
  const check::State& least = game.natural().least();
  std::vector<automata::Tuple> few{shortest_member(lost).value()};
  std::vector<Affine> rows;
  automata::Automaton said = game.domain();
  std::string text;
  for (const Factors& factors : small_sums(game.natural().width())) {
    budget.tick(200);
    const Integer value = sum_at(factors, few[0]);
    const auto differs = [&](const automata::Tuple& one) { return sum_at(factors, one) != value; };
    if (std::ranges::any_of(few, differs)) continue;
    const Affine sum{{factors.begin(), factors.end()}, -value};
    const Affine row = eliminated(sum, rows);
    if (row.is_constant()) continue;
    const automata::Automaton holds = is_zero(sum, game.numeration(), budget);
    if (auto outside = shortest_member(without(lost, holds, budget))) {
      few.push_back(std::move(*outside));
      continue;
    }
    rows.push_back(row);
    automata::Automaton fewer = both(said, holds, budget);
    if (fewer == said) continue;
    said = std::move(fewer);
    text += (text.empty() ? "" : " and ") +
            equation_text(sum - sum_at(factors, least), subject, budget);
    if (said == lost) {
      return check::Reading{check::Reading::Kind::formula, {subject.parse(text, "a guess")}};
    }
  }
  return std::nullopt;
}

}  // namespace whowins::discover
