// The first values suggest a saltus, and the checked solution is then asked whether it holds for
// ever. Tested in tests/proof/saltus_test.cpp.
#include "present/saltus.hpp"

#include <fmt/format.h>

#include <bit>

#include "automata/logic.hpp"
#include "proof/labels.hpp"

namespace whowins::present {
namespace {

bool holds_for_ever(const Saltus& saltus, const Integer& least, const check::Checked& checked,
                    Budget& budget) {
  const check::Solution& solution = checked.certificate().solution;
  if (const auto* automatic = std::get_if<check::AutomaticSolution>(&solution)) {
    const automata::Automaton& values = *automatic->grundy;
    const automata::Numeration system = values.numeration();
    const automata::Automaton earlier =
        automata::exists({2, 3},
                         {renamed(values, {{0, 2}, {1, 3}}, budget),
                          is_zero(term(0) + saltus.period - term(2), system, budget),
                          is_zero(term(1) + saltus.rise - term(3), system, budget)},
                         budget);
    const automata::Automaton late =
        is_at_least_zero(term(0) + automatic->origin[0] - least - saltus.start, system, budget);
    return both(differing(values, earlier, budget), late, budget).is_empty();
  }
  const auto* sets = std::get_if<check::LinearSets>(&checked.workings());
  if (sets == nullptr || checked.game().precision.is_on()) return false;
  const check::IntegerSet moved =
      sets->values.where({.non_negative = {term(0) - least - saltus.start}})
          .shifted(0, Affine::number(saltus.period))
          .shifted(1, Affine::number(saltus.rise));
  return moved.is_subset_of(sets->values);
}

}  // namespace

std::optional<Saltus> fit_saltus(std::span<const std::int32_t> values) {
  const std::int64_t size = std::ssize(values);
  for (std::int64_t period = 1; 6 * period <= size; ++period) {
    const std::int64_t rise = values[size - 1] - values[size - 1 - period];
    std::int64_t start = size - period;
    while (start > 0 && values[start - 1] + rise == values[start - 1 + period]) --start;
    if (2 * start <= size)
      return rise > 0 ? std::optional(Saltus{start, period, rise}) : std::nullopt;
  }
  return std::nullopt;
}

std::string saltus_words(const check::Checked& checked, Budget& budget) {
  constexpr std::int64_t most_heaps = 2048;
  constexpr std::int64_t most_steps = Budget::steps_in_a_second / 4;
  const check::LinearGame& game = checked.game();
  if (game.width() != 1 || checked.certificate().value() != check::Value::grundy ||
      std::holds_alternative<check::PeriodicTable>(checked.certificate().solution)) {
    return "";
  }
  try {
    Budget brief = budget.with_steps(most_steps);
    const check::SetContext::Watch watch(game.context(), brief);
    const std::optional<Integer> least = game.domain.lowest(0);
    if (!least || game.domain.highest(0)) return "";
    const proof::Labels labels(checked.subject(), checked.certificate(), brief);
    std::vector<std::int32_t> values;
    while (std::ssize(values) < most_heaps) {
      const Integer value = labels.at({*least + std::ssize(values)}, brief).grundy.value;
      if (value.bit_length() > 30) return "";
      values.push_back(static_cast<std::int32_t>(value.word()));
      const bool is_time_to_look = values.size() >= 128 && std::has_single_bit(values.size());
      const std::optional<Saltus> found = is_time_to_look ? fit_saltus(values) : std::nullopt;
      if (!found || (found->period > 1 && !holds_for_ever(*found, *least, checked, brief)))
        continue;
      if (found->period == 1) return "";
      return fmt::format(
          "\nThe values have period {1} with saltus {2}: G({0} + {1}) = G({0}) + {2} for {0} >= "
          "{3}.",
          checked.subject().names()[0], found->period, found->rise,
          (*least + found->start).to_string());
    }
  } catch (const OutOfSteps&) {
    budget.check();
  }
  return "";
}

}  // namespace whowins::present
