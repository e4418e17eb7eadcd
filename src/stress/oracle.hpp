#pragma once

#include <map>
#include <memory>

#include "proof/proof.hpp"
#include "stress/space.hpp"

namespace whowins::stress {

struct Truth {
  Outcome outcome = Outcome::unknown;
  /// A move that wins or keeps the draw, if one was asked for.
  std::optional<Parts> move{};
};

/// The right answers for the states of a space, and the proofs that show where the hard ones lie.
class Oracle {
 public:
  /// Both must outlive this.
  Oracle(const Space& space, solve::Solver& solver) : space_(space), solver_(solver) {}

  /// Tries for a proof of all parameters at once, and failing that of the first few that `states`
  /// hold. True if it has found a new one.
  bool look_for_proofs(const States& states, int last_effort, Budget budget);
  [[nodiscard]] bool has_one_proof_for_all() const { return proofs_.contains({}); }
  /// By the values that they have put in: none, or those of all the parameters of a state.
  [[nodiscard]] const std::map<State, std::shared_ptr<proof::Proof>>& proofs() const {
    return proofs_;
  }

  /// What cannot be found within `budget` is unknown.
  std::vector<Truth> judge(const States& states, bool with_moves, const Budget& budget);
  /// Up to `count` wanted losses of a space with no parameters, if a short search can list them.
  States list_losses(const Space& space, std::size_t count, const Budget& budget);
  /// Why an answer was last unknown.
  [[nodiscard]] const std::string& shortfall() const { return shortfall_; }

 private:
  bool prove(const State& parameters, int last_effort, Budget& budget);

  const Space& space_;
  solve::Solver& solver_;
  std::map<State, std::shared_ptr<proof::Proof>> proofs_;
  std::map<State, Truth> known_;
  std::string shortfall_;
};

}  // namespace whowins::stress
