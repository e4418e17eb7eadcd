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

const check::LinearGame& Study::linear(Budget& budget) {
  if (not_linear_) std::rethrow_exception(not_linear_);
  try {
    if (!linear_) linear_ = check::read_linear_game(*this, budget);
  } catch (const check::NotLinear&) {
    not_linear_ = std::current_exception();
    throw;
  }
  return *linear_;
}

const std::optional<check::Ranking>& Study::ranking(Budget& budget) {
  if (ranking_) return *ranking_;
  const std::optional<std::vector<Affine>> ranks = find_ranking(linear(budget), budget);
  std::optional<check::Ranking>& ranking = ranking_.emplace();
  if (!ranks) return ranking;
  ranking.emplace();
  for (const Affine& rank : *ranks) ranking->push_back(sum_text(rank, names()));
  return ranking;
}

std::optional<check::State> Study::least_values(Budget& budget) {
  const check::LinearGame& game = linear(budget);
  const check::SetContext::Watch watch(game.context(), budget);
  check::State least;
  while (least.size() < game.width()) {
    const std::optional<Integer> lowest = game.domain.lowest(least.size());
    if (!lowest) return std::nullopt;
    least.push_back(*lowest);
  }
  return least;
}

const check::NaturalGame& Study::natural(Budget& budget) {
  if (natural_) return *natural_;
  if (!always_ends(budget)) {
    throw plan::Declined("an automaton proof needs every play to end, and that was not proved");
  }
  const std::optional<check::State> least = least_values(budget);
  if (!least) throw plan::Declined("an automaton proof needs a least value for each name");
  try {
    return natural_.emplace(*linear_, *least, budget);
  } catch (const check::Rejected& reason) {
    throw plan::Declined(reason.what());
  }
}

}  // namespace whowins::discover
