// A backtracking search over a state's values in order. Each condition of the filter is compiled,
// and tried as soon as its last value is chosen, so a run of misses costs nanoseconds for each.
// It sweeps boxes of doubling size around the smallest corner, and probes from random starts.
// Tested against plain enumeration in tests/stress/check_test.cpp.
#include "stress/sifter.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <set>

#include "kernel/kernels.hpp"
#include "shape/obstacle.hpp"

namespace whowins::stress {
namespace {

// A step is one try of a compiled condition. Steps, unlike seconds, give a seed the same cases.
constexpr std::int64_t steps_for_a_plain_try = 30;
constexpr std::int64_t steps_for_the_first_sweep = 1 << 25;
/// Short probes waste little on a start that leads nowhere, and long ones cross wide gaps.
constexpr std::array<std::int64_t, 3> probe_lengths{1 << 12, 1 << 17, 1 << 22};
constexpr std::int64_t steps_for_each_length = 1 << 27;

class Sifter {
 public:
  Sifter(const Space& space, Random& random, Budget& budget)
      : space_(space),
        random_(random),
        budget_(budget),
        rules_(over_states(space.subject()->rules())),
        evaluator_(rules_, budget),
        state_(space.lowest()),
        words_(state_.size()),
        levels_(state_.size()) {
    for (const rules::Expr& condition : space.conditions()) {
      std::size_t i = levels_.size() - 1;
      while (i > 0 && !rules::mentions(condition, rules_.coordinates[i].slot)) --i;
      rules::Expr& all = levels_[i].condition;
      all = rules::make(rules::Op::logical_and, {all ? all : rules::number(1), condition});
    }
    for (Level& level : levels_) {
      if (!level.condition) continue;
      try {
        level.kernel =
            std::make_unique<kernel::ValueKernel>(rules_, std::vector{level.condition}, budget);
      } catch (const shape::Obstacle&) {
        level.kernel = nullptr;  // The plain evaluator will do.
      }
    }
  }

  Sifted run(std::size_t count, std::size_t most_sets) {
    try {
      sweep(count / 4 + 1, count, steps_for_the_first_sweep);
      if (!result_.is_complete) probe(count, most_sets);
      sweep(count, count, INT64_MAX);
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::limit) throw;
      result_.is_complete = false;
    }
    return std::move(result_);
  }

 private:
  struct Level {
    rules::Expr condition;
    std::unique_ptr<kernel::ValueKernel> kernel;
  };

  static rules::Rules over_states(rules::Rules rules) {
    rules.coordinates.insert(rules.coordinates.begin(), rules.parameters.begin(),
                             rules.parameters.end());
    return rules;
  }

  /// Sweeps larger boxes until there are `enough`, and leaves one unfinished only at `most`.
  void sweep(std::size_t enough, std::size_t most, std::int64_t steps) {
    steps_left_ = steps;
    while (!result_.is_complete && seen_.size() < enough) {
      const Integer radius = radius_ < 0 ? 0 : 2 * radius_ + 1;
      std::size_t last_to_grow = 0;
      bool covers_all = true;
      for (std::size_t i = 0; i < state_.size(); ++i) {
        const Integer reach =
            std::max(centre(i) - space_.lowest()[i], space_.highest()[i] - centre(i));
        if (reach > radius_) last_to_grow = i;
        if (reach > radius) covers_all = false;
      }
      if (sweep_from(0, radius_ >= 0, {radius, last_to_grow, most}) == Next::stop) return;
      radius_ = radius;
      result_.is_complete = covers_all;
    }
  }

  [[nodiscard]] Integer centre(std::size_t i) const {
    return std::max(space_.lowest()[i], std::min(Integer(), space_.highest()[i]));
  }

  struct Shell {
    Integer radius;
    std::size_t last_to_grow;
    std::size_t most;
  };

  /// `is_inside` if the values so far lie in the box that has been swept.
  Next sweep_from(std::size_t i, bool is_inside, const Shell& shell) {
    if (i == state_.size()) {
      keep(result_.near);
      return seen_.size() < shell.most ? Next::proceed : Next::stop;
    }
    const Integer middle = centre(i);
    const auto [low, high] = limits_of(i);
    const auto between = [&](const Integer& from, const Integer& to) {
      return for_each_pass(i, std::max(low, middle + from), std::min(high, middle + to), 1, [&] {
        return sweep_from(i + 1, is_inside && abs(state_[i] - middle) <= radius_, shell);
      });
    };
    if (!is_inside || i != shell.last_to_grow) return between(-shell.radius, shell.radius);
    if (between(-shell.radius, -radius_ - 1) == Next::stop) return Next::stop;
    return between(radius_ + 1, shell.radius);
  }

  void probe(std::size_t count, std::size_t most_sets) {
    constexpr std::size_t probes_for_a_case = 30;
    std::array<std::int64_t, probe_lengths.size()> spent{};
    std::set<State> sets;
    for (std::size_t turn = 0; turn < probes_for_a_case * count && result_.far.size() < count;
         ++turn) {
      const std::size_t length = turn % spent.size();
      if (spent[length] > steps_for_each_length) continue;
      State start;
      if (sets.size() == most_sets) {
        start = *std::next(sets.begin(), static_cast<std::ptrdiff_t>(random_.below(most_sets)));
      }
      const auto spread = random_.below(8) == 0   ? Space::Spread::ends
                          : random_.below(3) == 0 ? Space::Spread::any_length
                                                  : Space::Spread::even;
      std::ranges::copy(start, state_.begin());
      steps_left_ = probe_lengths[length];
      probe_from(start.size(), spread);
      spent[length] += probe_lengths[length] - steps_left_;
      if (!result_.far.empty()) sets.insert(space_.parameters_of(result_.far.back()));
    }
  }

  Next probe_from(std::size_t i, Space::Spread spread) {
    if (i == state_.size()) return keep(result_.far) ? Next::stop : Next::proceed;
    const auto [low, high] = limits_of(i);
    if (low > high) return Next::proceed;
    const Integer start = std::clamp(Space::choose(low, high, spread, random_), low, high);
    const auto deeper = [&] { return probe_from(i + 1, spread); };
    if (for_each_pass(i, start, high, 1, deeper) == Next::stop) return Next::stop;
    return for_each_pass(i, start - 1, low, -1, deeper);
  }

  std::pair<Integer, Integer> limits_of(std::size_t i) {
    return space_.limits_of(
        i, [&](const rules::Expr& limit) { return evaluator_.value(limit, state_); });
  }

  /// Whether the state is wanted, be it new or not.
  bool keep(States& states) {
    steps_left_ -= steps_for_a_plain_try;
    if (space_.fit(state_, budget_) != state_ || !space_.is_wanted(state_, budget_)) return false;
    if (seen_.insert(state_).second) states.push_back(state_);
    return true;
  }

  /// Sets value `i` to each from `first` to `last` that meets its conditions. Also stops when the
  /// steps run out.
  Next for_each_pass(std::size_t i, const Integer& first, const Integer& last, int step,
                     FunctionRef<Next()> visit) {
    for (state_[i] = first; (last - state_[i]) * step >= 0; state_[i] += step) {
      if (steps_left_ <= 0) return Next::stop;
      if (skip_to_pass(i, last, step) && visit() == Next::stop) return Next::stop;
    }
    return Next::proceed;
  }

  /// Tries value `i`, and perhaps some after it. It is left at the last one tried.
  bool skip_to_pass(std::size_t i, const Integer& last, int step) {
    constexpr std::int64_t longest_run = 1 << 12;
    const Level& level = levels_[i];
    steps_left_ -= steps_for_a_plain_try;
    budget_.tick(steps_for_a_plain_try);
    if (!level.condition) return true;
    const Integer end = state_[i] + std::min(abs(last - state_[i]), Integer(longest_run)) * step;
    bool is_compiled = level.kernel && end.is_word();
    for (std::size_t k = 0; k <= i; ++k) {
      is_compiled = is_compiled && state_[k].is_word();
      words_[k] = state_[k].word();
    }
    bool passes = true;
    try {
      if (!is_compiled) return evaluator_.value(level.condition, state_) != 0;
      while (*level.kernel->run(words_.data()) == 0) {
        passes = words_[i] != end.word();
        if (!passes) break;
        words_[i] += step;
      }
    } catch (const Error& error) {
      // Another condition may guard this one. `keep` tries them all in the order written.
      if (error.kind() != Error::Kind::bad_input) throw;
      if (!is_compiled) return true;
    }
    const std::int64_t skipped = std::abs(words_[i] - state_[i].word());
    state_[i] = words_[i];
    steps_left_ -= skipped;
    budget_.tick(skipped);
    return passes;
  }

  const Space& space_;
  Random& random_;
  Budget& budget_;
  rules::Rules rules_;
  rules::Evaluator evaluator_;
  State state_;
  std::vector<std::int64_t> words_;
  std::vector<Level> levels_;
  std::int64_t steps_left_ = 0;
  /// Of the box that has been swept.
  Integer radius_ = -1;
  std::set<State> seen_;
  Sifted result_;
};

}  // namespace

Sifted sift(const Space& space, std::size_t count, std::size_t most_sets, Random& random,
            Budget budget) {
  return Sifter(space, random, budget).run(count, most_sets);
}

}  // namespace whowins::stress
