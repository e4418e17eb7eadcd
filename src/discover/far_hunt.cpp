// A claim that holds near 0 and fails far away mostly fails where its text, or the rules', changes
// its mind.
// Tested in tests/proof/linear_test.cpp.

#include "discover/far_hunt.hpp"

#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "discover/hunt.hpp"
#include "discover/sample_table.hpp"
#include "proof/landmarks.hpp"

namespace whowins::discover {
namespace {

using check::State;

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
      : task_(task),
        claim_(claim),
        subject_(*task.subject),
        budget_(budget),
        landmarks_(subject_, budget) {
    for (const rules::Expr& expr : {claim.lose, claim.draw, claim.grundy}) landmarks_.read(expr);
    landmarks_.read_rules();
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
      for (std::size_t k = 0; k < centre.size() && centres_.size() < most_centres; ++k) {
        landmarks_.for_each_near(centre, k, [&](const State& near) { add_centre(near); });
      }
    }
    return found_;
  }

 private:
  /// Runs `step`, which may meet a number that is too large, or a search that is too long.
  void if_possible(FunctionRef<void()> step) {
    try {
      step();
    } catch (const Error&) {
      budget_.check();
    }
  }

  void add_centre(State centre) {
    centre = landmarks_.fitted(centre);
    constexpr int near = 8;
    const auto is_near = [&](const State& other) {
      return std::ranges::equal(
          centre, other, [](const Integer& a, const Integer& b) { return abs(a - b) <= near; });
    };
    if (std::ranges::none_of(centres_, is_near)) centres_.push_back(std::move(centre));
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
        if (!subject_.has(state, budget_)) continue;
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
  Study& subject_;
  Budget& budget_;
  proof::Landmarks landmarks_;
  std::vector<State> centres_;
  std::optional<State> found_;
};

}  // namespace

std::optional<State> hunt_far(const Task& task, proof::Proof* truth, Budget& budget) {
  return task.claim ? FarHunt(task, *task.claim, budget).run(truth) : std::nullopt;
}

}  // namespace whowins::discover
