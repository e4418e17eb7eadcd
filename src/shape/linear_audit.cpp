#include "shape/linear_audit.hpp"

#include <fmt/core.h>

#include <random>
#include <set>

#include "rules/bind.hpp"
#include "rules/evaluator.hpp"
#include "rules/print.hpp"

namespace whowins::shape {
namespace {

constexpr int samples = 48;
constexpr std::int64_t steps_for_a_state = 200'000;
constexpr std::size_t most_targets = 200;

/// The smallest state, and others at a growing distance from it. Some are out of range.
std::set<Point> sample_states(const LinearGame& game) {
  const std::optional<Point> corner = game.domain.smallest_point();
  if (!corner) return {};
  std::set<Point> states{*corner};
  std::minstd_rand random;  // NOLINT(bugprone-random-generator-seed): every run must be the same.
  Point inside = *corner;
  for (int i = 0; i < samples; ++i) {
    // Steps from the last state in range, since in a narrow domain most jumps would miss.
    Point state = i % 8 == 0 ? *corner : inside;
    for (Integer& value : state) value += static_cast<int>(random() % 4) - (i % 3 == 0 ? 1 : 0);
    if (game.domain.contains(state)) inside = state;
    states.insert(std::move(state));
  }
  return states;
}

/// The rules with the first values of `state` put in for their parameters.
rules::Rules bind_state(const rules::Rules& rules, const Point& state, Budget& budget) {
  rules::Arguments arguments;
  for (std::size_t i = 0; i < rules.parameters.size(); ++i) {
    arguments[rules.parameters[i].name] = {state[i]};
  }
  return rules::bind(rules, arguments, budget);
}

/// Whether they agree. A state with too many moves to list passes.
bool same_moves(const LinearGame& game, const Point& state, const Position& position,
                rules::Evaluator& evaluator) {
  std::set<Point> expected;
  if (!evaluator.ending(position)) {
    evaluator.for_each_move(position, [&](const Parts& parts) {
      Point flat;
      for (const Position& part : parts) flat.insert(flat.end(), part.begin(), part.end());
      expected.insert(std::move(flat));
      return expected.size() > most_targets ? Next::stop : Next::proceed;
    });
  }
  if (expected.size() > most_targets) return true;
  std::set<Point> found;
  const auto collect = [&](const IntegerSet& relation) {
    relation.after(state).for_each_point([&](const Point& target) {
      found.insert(target);
      return found.size() > most_targets ? Next::stop : Next::proceed;
    });
  };
  collect(game.moves);
  for (const IntegerSet& split : game.splits) collect(split);
  return found == expected && game.playing.contains(state) == !expected.empty();
}

bool agrees(const LinearGame& game, const rules::Rules& bound, const Point& state, Budget& budget) {
  const Position position(state.begin() + static_cast<std::ptrdiff_t>(game.parameters),
                          state.end());
  rules::Evaluator evaluator(bound, budget);
  const bool in_range = evaluator.in_range(position);
  if (in_range != game.domain.contains(state)) return false;
  if (!in_range) return true;
  if (!same_moves(game, state, position, evaluator)) return false;
  const Outcome over = game.playing.contains(state)
                           ? Outcome::unknown
                           : evaluator.ending(position).value_or(bound.stuck_outcome());
  return game.over_lost.contains(state) == (over == Outcome::lose) &&
         game.over_won.contains(state) == (over == Outcome::win) &&
         game.over_drawn.contains(state) == (over == Outcome::draw);
}

}  // namespace

void audit(const LinearGame& game, const rules::Rules& rules, Budget& budget) {
  for (const Point& state : sample_states(game)) {
    if (!game.allowed_parameters.with_free(game.parameters, game.coordinates).contains(state))
      continue;
    bool same = true;
    try {
      Budget brief = budget.with_steps(steps_for_a_state);
      same = agrees(game, bind_state(rules, state, brief), state, brief);
    } catch (const rules::OutOfRange&) {
      same = false;
    } catch (const OutOfSteps&) {
      budget.check();  // Otherwise the state only had loops too long for the evaluator.
    }
    if (same) continue;
    std::string values;
    for (std::size_t i = 0; i < state.size(); ++i) {
      values +=
          fmt::format(" {}={}", rules.variable_names[game.slots[i]], rules::shortened(state[i]));
    }
    throw NotLinear(
        fmt::format("{}: the linear reading differs from the rules at{}; please report this fault",
                    rules.name, values));
  }
}

}  // namespace whowins::shape
