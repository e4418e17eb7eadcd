// Gathers many more candidates than are wanted, in pools by where they come from, splits each pool
// by outcome, and deals from all of them in turn. So an outcome that is rare, as losses are, gets
// as many cases as a common one. Tested in tests/stress/check_test.cpp.
#include "stress/cases.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "discover/task.hpp"
#include "stress/landmarks.hpp"
#include "stress/sifter.hpp"

namespace whowins::stress {
namespace {

/// The share of the cases that are simply the smallest.
constexpr std::size_t one_small_in = 5;
/// How many small states are looked through for rare outcomes.
constexpr std::size_t small_pool = 3000;
/// Each set of parameters costs a search of its own.
constexpr std::size_t sets_to_search = 24;
/// A proof's landmarks and moves cost a millisecond or so each.
constexpr std::size_t most_costly = 2000;
constexpr std::size_t turns_for_landmarks = 4;
constexpr std::size_t turns_for_sifted = 3;

struct Pool {
  States states;
  /// How many it deals in a round.
  std::size_t turns = 1;
  std::vector<Truth> truths{};
};

class SuiteMaker {
 public:
  SuiteMaker(const Space& space, Oracle& oracle, std::size_t count, Random& random,
             const Budget& budget)
      : space_(space),
        oracle_(oracle),
        count_(count),
        costly_(std::min(count / 4 + 1, most_costly)),
        random_(random),
        budget_(budget),
        unhurried_(budget.without_deadline()) {}

  Suite run(const States& failures) {
    const bool may_prove = failures.empty();
    States small = smallest();
    if (may_prove) oracle_.look_for_proofs(small, 0, share(0.5));
    drop_unwanted(small);
    Sifted sifted;
    if (small.size() < count_ || is_sparse()) {
      const std::size_t sets = oracle_.has_one_proof_for_all() ? SIZE_MAX : sets_to_search;
      sifted = sift(space_, count_, sets, random_, share(may_prove ? 0.5 : 0.1));
      small.insert(small.end(), sifted.near.begin(), sifted.near.end());
      if (small.empty()) small = sifted.far;
      std::ranges::sort(small, is_smaller);
      small.erase(std::unique(small.begin(), small.end()), small.end());
    }
    if (small.empty()) return {{}, {}, std::nullopt, !sifted.is_complete};
    const auto end_of_costly =
        sifted.far.begin() + static_cast<std::ptrdiff_t>(std::min(sifted.far.size(), costly_));

    choose_parameters(small);
    std::vector<Pool> seeds{{picks(Space::Spread::ends)},
                            {picks(Space::Spread::even)},
                            {picks(Space::Spread::any_length)},
                            {{sifted.far.begin(), end_of_costly}}};
    judge(seeds, true, share(0.4));
    const States unsolved = unknown_in(seeds);
    if (may_prove && !unsolved.empty() &&
        oracle_.look_for_proofs(unsolved, discover::most_effort, share(0.6))) {
      judge(seeds, true, share(0.4));
    }

    States lost = losses_from(seeds);
    const bool has_filter = !rules::is_number(space_.conditions()[0]);
    // A winning move seldom stays within a sparse filter.
    if (has_filter && space_.parameters() == 0 && !has_lost(seeds)) {
      const States listed = oracle_.list_losses(space_, count_, share(0.2));
      lost.insert(lost.end(), listed.begin(), listed.end());
    }
    const States marks = landmarks();
    const auto end_of_smallest = small.begin() + static_cast<std::ptrdiff_t>(std::min(
                                                     small.size(), count_ / one_small_in + 1));
    std::vector<Pool> pools{{{small.begin(), end_of_smallest}, count_},
                            {neighbours(failures), count_},
                            {marks, turns_for_landmarks},
                            {lost},
                            {neighbours(marks)},
                            {neighbours(lost)},
                            {{end_of_costly, sifted.far.end()}, turns_for_sifted},
                            {{end_of_smallest, small.end()}}};
    random_.shuffle(pools.back().states);
    for (Pool& pool : pools) drop_unwanted(pool.states);
    judge(pools, false, share(1));
    pools.insert(pools.end(), seeds.begin(), seeds.end());

    Suite suite{deal(pools), pools[0].states.back(), std::nullopt};
    const States unknown = unknown_in(pools);
    suite.is_too_thin = !sifted.is_complete && unknown.empty() && 2 * suite.cases.size() < count_;
    if (!unknown.empty()) suite.unsolved = std::ranges::min(unknown, is_smaller);
    return suite;
  }

 private:
  /// A part of the user's time that is left, or else the usual patience.
  [[nodiscard]] Budget share(double part) const {
    const double seconds = budget_.seconds_left();
    return std::isinf(seconds) ? budget_.open_ended() : budget_.with_seconds(seconds * part);
  }

  States smallest() {
    constexpr int tries = 3000;
    for (int i = 0; i < tries; ++i) {
      if (const auto start = space_.pick({}, Space::Spread(i % 3), random_, unhurried_)) {
        return space_.smallest(*start, count_ + small_pool, unhurried_);
      }
    }
    return {};
  }

  /// Whether most random states fail the filter.
  bool is_sparse() {
    constexpr int tries = 64;
    Random random = random_;
    int wanted = 0;
    for (int i = 0; i < tries; ++i) {
      const auto state = space_.pick({}, Space::Spread::even, random, unhurried_);
      if (state && space_.is_wanted(*state, unhurried_)) ++wanted;
    }
    return 2 * wanted < tries;
  }

  void choose_parameters(const States& small) {
    if (oracle_.has_one_proof_for_all()) return;
    std::set<State> sets{space_.parameters_of(small[0])};
    for (const auto& entry : oracle_.proofs()) sets.insert(entry.first);
    if (const auto top = space_.fit(space_.highest(), unhurried_)) {
      sets.insert(space_.parameters_of(*top));
    }
    for (std::size_t i = 0; i < 10 * sets_to_search && sets.size() < sets_to_search; ++i) {
      const auto spread = i % 4 == 0 ? Space::Spread::ends : Space::Spread::any_length;
      if (const auto state = space_.pick({}, spread, random_, unhurried_)) {
        sets.insert(space_.parameters_of(*state));
      }
    }
    starts_.assign(sets.begin(), sets.end());
  }

  States picks(Space::Spread spread) {
    States states;
    if (spread == Space::Spread::ends) add_fitted(space_.highest(), states);
    for (std::size_t i = 0; i < costly_; ++i) {
      if (auto state = space_.pick(starts_[i % starts_.size()], spread, random_, unhurried_)) {
        states.push_back(std::move(*state));
      }
    }
    drop_unwanted(states);
    return states;
  }

  void drop_unwanted(States& states) {
    std::erase_if(states, [&](const State& state) { return !space_.is_wanted(state, unhurried_); });
  }

  void add_fitted(const State& wanted, States& states) {
    if (auto state = space_.fit(wanted, unhurried_)) states.push_back(std::move(*state));
  }

  /// A winning move leads to a loss, however rare those are.
  States losses_from(const std::vector<Pool>& seeds) {
    States lost;
    for (const Pool& pool : seeds) {
      for (std::size_t i = 0; i < pool.states.size(); ++i) {
        const Truth& truth = pool.truths[i];
        if (truth.outcome == Outcome::lose) lost.push_back(pool.states[i]);
        if (truth.outcome != Outcome::win || !truth.move) continue;
        for (const Position& part : *truth.move) {
          State target = space_.parameters_of(pool.states[i]);
          target.insert(target.end(), part.begin(), part.end());
          add_fitted(target, lost);
        }
      }
    }
    random_.shuffle(lost);
    return lost;
  }

  /// Those of each part of each proof in turn.
  States landmarks() {
    std::vector<States> lists;
    for (const auto& [parameters, proof] : oracle_.proofs()) {
      const State lowest(space_.lowest().begin() + std::ssize(parameters), space_.lowest().end());
      const State highest(space_.highest().begin() + std::ssize(parameters),
                          space_.highest().end());
      const proof::Anatomy anatomy = proof->anatomy(unhurried_);
      const std::size_t first = lists.size();
      const std::size_t wanted = 2 * costly_ / oracle_.proofs().size();
      for (const automata::Automaton& automaton : anatomy.automata) {
        lists.push_back(
            round_the_loops(automaton, anatomy.origin, lowest, highest, wanted + 1, unhurried_));
      }
      for (const check::IntegerSet& region : anatomy.regions) {
        lists.push_back(on_the_borders(region, lowest, highest, wanted / anatomy.regions.size() + 1,
                                       random_, unhurried_));
      }
      for (std::size_t i = first; i < lists.size(); ++i) {
        for (State& state : lists[i]) {
          state.insert(state.begin(), parameters.begin(), parameters.end());
        }
      }
    }
    States states;
    for (std::size_t turn = 0; turn <= 2 * costly_; ++turn) {
      for (const States& list : lists) {
        if (turn < list.size()) add_fitted(list[turn], states);
      }
    }
    return states;
  }

  /// One or two steps away in one value, where parity may matter, and one step away in all.
  States neighbours(const States& centres) {
    const std::size_t first = oracle_.has_one_proof_for_all() ? 0 : space_.parameters();
    States states;
    for (const State& centre : centres) {
      for (const int step : {1, -1, 2, -2}) {
        State diagonal = centre;
        for (std::size_t i = first; i < centre.size(); ++i) {
          State beside = centre;
          diagonal[i] = beside[i] += step;
          if (step % 2 != 0 || random_.below(2) == 0) add_fitted(beside, states);
        }
        if (step % 2 != 0) add_fitted(diagonal, states);
      }
    }
    random_.shuffle(states);
    return states;
  }

  /// All at once, so that they share a search.
  void judge(std::vector<Pool>& pools, bool with_moves, const Budget& budget) {
    States all;
    for (const Pool& pool : pools) all.insert(all.end(), pool.states.begin(), pool.states.end());
    const std::vector<Truth> truths = oracle_.judge(all, with_moves, budget);
    auto next = truths.begin();
    for (Pool& pool : pools) {
      pool.truths.assign(next, next + std::ssize(pool.states));
      next += std::ssize(pool.states);
    }
  }

  static bool has_lost(const std::vector<Pool>& pools) {
    return std::ranges::any_of(pools, [](const Pool& pool) {
      return std::ranges::count(pool.truths, Outcome::lose, &Truth::outcome) > 0;
    });
  }

  static States unknown_in(const std::vector<Pool>& pools) {
    States unknown;
    for (const Pool& pool : pools) {
      for (std::size_t i = 0; i < pool.states.size(); ++i) {
        if (pool.truths[i].outcome == Outcome::unknown) unknown.push_back(pool.states[i]);
      }
    }
    return unknown;
  }

  [[nodiscard]] std::vector<Case> deal(const std::vector<Pool>& pools) const {
    constexpr std::array outcomes{Outcome::lose, Outcome::win, Outcome::draw};
    std::map<State, Outcome, decltype(&is_smaller)> dealt(is_smaller);
    std::vector<std::array<std::size_t, outcomes.size()>> places(pools.size());
    for (bool has_more = true; std::exchange(has_more, false);) {
      for (std::size_t p = 0; p < pools.size(); ++p) {
        for (std::size_t k = 0; k < outcomes.size(); ++k) {
          const Pool& pool = pools[p];
          const std::size_t enough = std::min(dealt.size() + pool.turns, count_);
          for (std::size_t& i = places[p][k]; i < pool.states.size() && dealt.size() < enough;
               ++i) {
            if (pool.truths[i].outcome == outcomes[k]) dealt.emplace(pool.states[i], outcomes[k]);
            has_more = true;
          }
        }
      }
    }
    std::vector<Case> cases;
    cases.reserve(dealt.size());
    for (const auto& [state, outcome] : dealt) cases.push_back({state, outcome});
    return cases;
  }

  const Space& space_;
  Oracle& oracle_;
  std::size_t count_;
  std::size_t costly_;
  Random& random_;
  Budget budget_;
  Budget unhurried_;
  /// What random cases begin with: nothing, or one of a few sets of parameters.
  States starts_{State{}};
};

}  // namespace

Suite make_suite(const Space& space, Oracle& oracle, std::size_t count, const States& failures,
                 Random& random, const Budget& budget) {
  return SuiteMaker(space, oracle, count, random, budget).run(failures);
}

}  // namespace whowins::stress
