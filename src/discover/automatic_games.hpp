#pragma once

#include <list>

#include "check/automatic_game.hpp"
#include "discover/task.hpp"

/// What the finders of automata share.
namespace whowins::discover {

/// A study's rules as automata, each made once.
class AutomaticGames {
 public:
  explicit AutomaticGames(Study& study) : study_(study) {}

  /// Throws as `Study::natural` does.
  const check::AutomaticGame& in(const automata::Numeration& numeration, Budget& budget,
                                 check::Precision precision = {});
  /// Enough to read a formula by, and far cheaper.
  const check::AutomaticGame& without_moves(const automata::Numeration& numeration, Budget& budget);

 private:
  Study& study_;
  std::list<check::AutomaticGame> games_;
  std::list<check::AutomaticGame> boards_;
};

/// Runs `work` for at most so many steps, and lets it fail by being too large. False if it does.
bool try_within(Budget& budget, std::int64_t steps, FunctionRef<void(Budget&)> work);

check::Reading reading_of(const Claim& claim);

/// The steps that a claim may take to check, by effort.
constexpr std::array<std::int64_t, most_effort + 1> claim_steps{40'000'000, 400'000'000,
                                                                4'000'000'000};

/// A smallest state at which the claim differs from a true solution, which is of its kind.
std::optional<check::State> first_difference(const Claim& claim,
                                             const check::AutomaticSolution& truth,
                                             const check::AutomaticGame& game, Budget& budget);

}  // namespace whowins::discover
