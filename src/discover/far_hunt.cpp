// A claim that holds near 0 and fails far away mostly fails where its own text changes its mind.
// Such places are found one variable at a time: by putting in each number of the claim, and by
// bisecting each of its comparisons. Tested in tests/proof/linear_test.cpp.

#include "discover/far_hunt.hpp"

#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "discover/hunt.hpp"
#include "discover/sample_table.hpp"

namespace whowins::discover {
namespace {

using proof::State;

Integer distance_from_zero(const State& state) {
  Integer sum = 0;
  for (const Integer& value : state) sum += abs(value);
  return sum;
}

State moved(State state, std::size_t variable, const Integer& by) {
  state[variable] += by;
  return state;
}

class FarHunt {
 public:
  FarHunt(const Task& task, const Claim& claim, Budget& budget)
      : task_(task), claim_(claim), subject_(*task.subject), budget_(budget) {
    for (const rules::Expr& expr : {claim.lose, claim.draw, claim.grundy}) {
      if (expr) collect(expr);
    }
  }

  std::optional<State> run(proof::Proof* truth) {
    const std::size_t most_centres = truth != nullptr ? 100 : 12;
    const State corner = nearest_corner(subject_);
    centres_ = {corner};
    // A centre leads to more, which reaches places where several variables are large.
    for (std::size_t i = 0; i < centres_.size() && i < most_centres && !found_; ++i) {
      const State centre = centres_[i];
      if (truth != nullptr) {
        compare_with_proof(centre, *truth);
      } else if (i > 0) {
        compare_with_search(centre);
      }
      if (centres_.size() < most_centres) add_centres_from(centre);
    }
    return found_;
  }

 private:
  void collect(const rules::Expr& expr) {
    if (!expr->clauses.empty()) return;  // What is inside has names of its own.
    const auto is_name = [](const rules::Node& node) { return node.op == rules::Op::variable; };
    if ((rules::is_number(expr) || rules::is_arithmetic(expr->op)) &&
        !rules::any_node(expr, is_name)) {
      if (const auto value = value_at(expr, nearest_corner(subject_))) numbers_.push_back(*value);
      return;
    }
    if (rules::is_comparison(expr->op)) {
      turns_.push_back(rules::make(rules::Op::less, expr->operands));
      turns_.push_back(rules::make(rules::Op::greater, expr->operands));
    }
    for (const rules::Expr& operand : expr->operands) collect(operand);
  }

  /// Runs `step`, which may meet a number that is too large, or a search that is too long.
  void if_possible(FunctionRef<void()> step) {
    try {
      step();
    } catch (const Error&) {
      budget_.check();
    }
  }

  std::optional<Integer> value_at(const rules::Expr& expr, const State& state) {
    std::optional<Integer> value;
    if_possible([&] { value = subject_.value(expr, state, budget_); });
    return value;
  }

  void add_centre(State centre) {
    constexpr int near = 8;
    const auto is_near = [&](const State& other) {
      return std::ranges::equal(
          centre, other, [](const Integer& a, const Integer& b) { return abs(a - b) <= near; });
    };
    if (std::ranges::none_of(centres_, is_near)) centres_.push_back(std::move(centre));
  }

  void add_centres_from(const State& from) {
    const rules::Rules& rules = subject_.rules();
    for (std::size_t i = 0; i < rules.parameters.size() + rules.named_coordinates(); ++i) {
      for (const int sign : {1, -1}) {
        if (sign < 0 && !is_in_range(moved(from, i, -1))) continue;
        for (const rules::Expr& test : turns_) add_turn(test, from, i, sign);
      }
      for (const Integer& number : numbers_) add_centre(moved(from, i, number - from[i]));
    }
  }

  void add_turn(const rules::Expr& test, const State& from, std::size_t variable, int sign) {
    constexpr int most_doublings = 128;
    const std::optional<Integer> here = value_at(test, from);
    const auto at = [&](const Integer& steps) { return moved(from, variable, steps * sign); };
    Integer same = 0;
    Integer other = 1;
    for (int doublings = 0; value_at(test, at(other)) == here; ++doublings) {
      if (doublings == most_doublings) return;
      same = other;
      other = other * 2;
    }
    if (!here || !value_at(test, at(other))) return;
    while (other - same > 1) {
      const Integer middle = (same + other) / 2;
      (value_at(test, at(middle)) == here ? same : other) = middle;
    }
    add_centre(at(other));
  }

  bool is_in_range(const State& state) {
    const rules::Rules& rules = subject_.rules();
    std::size_t i = 0;
    for (const auto* group : {&rules.parameters, &rules.coordinates}) {
      for (const rules::Declaration& declared : *group) {
        const Integer& own = state[i++];
        if ((declared.lowest && value_at(declared.lowest, state).value_or(own + 1) > own) ||
            (declared.highest && value_at(declared.highest, state).value_or(own - 1) < own)) {
          return false;
        }
      }
    }
    return std::ranges::all_of(subject_.assumptions(), [&](const rules::Expr& test) {
      return value_at(test, state).value_or(0) != 0;
    });
  }

  void compare(const State& state, const std::string& truth) {
    if (found_ && distance_from_zero(*found_) <= distance_from_zero(state)) return;
    if_possible([&] {
      if (claimed_at(subject_, claim_, state, budget_) != truth) found_ = state;
    });
  }

  /// Along a line for each variable, through the centre and through its nearest neighbours.
  void compare_with_proof(const State& centre, proof::Proof& truth) {
    const auto scan = [&](const State& through, std::size_t variable, int reach) {
      for (int offset = -reach; offset <= reach; ++offset) {
        budget_.tick(100);
        const State state = moved(through, variable, offset);
        if (!is_in_range(state)) continue;
        const Verdict verdict = truth.verdict(state, budget_);
        if (claim_.grundy ? !verdict.grundy.is_known() : verdict.outcome == Outcome::unknown) {
          continue;
        }
        compare(state,
                claim_.grundy ? verdict.grundy.value.to_string() : to_string(verdict.outcome));
      }
    };
    constexpr int short_reach = 12;
    for (std::size_t i = 0; i < centre.size(); ++i) {
      scan(centre, i, task_.effort == 0 ? short_reach : 1000);
      for (std::size_t k = 0; k < centre.size(); ++k) {
        if (k == i) continue;
        for (const int offset : {-1, 1}) scan(moved(centre, k, offset), i, short_reach);
      }
    }
  }

  void compare_with_search(const State& centre) {
    if_possible([&] {
      constexpr double cells = 100;
      constexpr int radius = 12;
      Budget brief = budget_.with_steps(task_.effort == 0 ? 1'000'000 : 10'000'000);
      const SampleTable table = tabulate(subject_, task_.value, centre, cells, radius, brief);
      for (std::size_t cell = 0; cell < table.labels.size(); ++cell) {
        const std::int32_t label = table.labels[cell];
        if (label < 0) continue;
        compare(table.state_of(cell),
                claim_.grundy ? std::to_string(label) : to_string(static_cast<Outcome>(label)));
      }
    });
  }

  const Task& task_;
  const Claim& claim_;
  proof::Subject& subject_;
  Budget& budget_;
  std::vector<Integer> numbers_;
  std::vector<rules::Expr> turns_;
  std::vector<State> centres_;
  std::optional<State> found_;
};

}  // namespace

std::optional<State> hunt_far(const Task& task, proof::Proof* truth, Budget& budget) {
  return task.claim ? FarHunt(task, *task.claim, budget).run(truth) : std::nullopt;
}

}  // namespace whowins::discover
