#include "discover/study.hpp"

#include "discover/condition_text.hpp"
#include "discover/termination.hpp"

namespace whowins::discover {

rules::Rules Study::bound_at(const check::State& state, Budget& budget) const {
  rules::Arguments all = arguments();
  for (std::size_t i = 0; i < rules().parameters.size(); ++i) {
    all[rules().parameters[i].name] = {state[i]};
  }
  return rules::bind(unbound(), all, budget);
}

bool Study::is_linear(Budget& budget) try {
  linear(budget);
  return true;
} catch (const check::NotLinear&) {
  return false;
}

const check::LinearGame& Study::linear(Budget& budget, check::Precision precision) {
  Readings& own = readings_[precision];
  if (own.not_linear) std::rethrow_exception(own.not_linear);
  try {
    if (!own.linear) own.linear = check::read_linear_game(*this, budget, precision);
  } catch (const check::NotLinear&) {
    own.not_linear = std::current_exception();
    throw;
  }
  return *own.linear;
}

const std::optional<check::Ranking>& Study::ranking(Budget& budget, check::Precision precision) {
  Readings& own = readings_[precision];
  if (own.ranking) return *own.ranking;
  const std::optional<std::vector<Affine>> ranks = find_ranking(linear(budget, precision), budget);
  std::optional<check::Ranking>& ranking = own.ranking.emplace();
  if (!ranks) return ranking;
  ranking.emplace();
  for (const Affine& rank : *ranks) ranking->push_back(sum_text(rank, names()));
  return ranking;
}

std::optional<check::State> Study::least_values(Budget& budget, check::Precision precision) {
  const check::LinearGame& game = linear(budget, precision);
  const check::SetContext::Watch watch(game.context(), budget);
  check::State least;
  while (least.size() < game.width()) {
    const std::optional<Integer> lowest = game.domain.lowest(least.size());
    if (!lowest) return std::nullopt;
    least.push_back(*lowest);
  }
  return least;
}

const check::NaturalGame& Study::natural(Budget& budget, check::Precision precision) {
  Readings& own = readings_[precision];
  if (own.natural) return *own.natural;
  if (!always_ends(budget, precision)) {
    throw plan::Declined("an automaton proof needs every play to end, and that was not proved");
  }
  const std::optional<check::State> least = least_values(budget, precision);
  if (!least) throw plan::Declined("an automaton proof needs a least value for each name");
  try {
    return own.natural.emplace(*own.linear, *least, budget);
  } catch (const check::Rejected& reason) {
    throw plan::Declined(reason.what());
  }
}

}  // namespace whowins::discover
