#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "discover/prover.hpp"
#include "search/engines.hpp"

namespace whowins::solve {

/// What has been proved of one study, and what was looked for in vain. Threads may share it.
class Shelf {
 public:
  explicit Shelf(discover::SharedStudy study) : study_(std::move(study)) {}
  explicit Shelf(const std::shared_ptr<proof::Proof>& proof) : proofs_{{proof->value(), proof}} {}

  /// Null if there is none yet. One of Grundy values serves for outcomes too.
  std::shared_ptr<proof::Proof> proof_at_hand(check::Value value);
  /// Looks for one if need be. Throws an `Error` of kind `limit` if there is none.
  std::shared_ptr<proof::Proof> find_proof(check::Value value, int last_effort, Budget& budget);

  /// Held while a proof is in use.
  std::recursive_mutex mutex;

 private:
  discover::SharedStudy study_;
  std::map<check::Value, std::shared_ptr<proof::Proof>> proofs_;
  struct Failure {
    std::string message;
    /// What the search had. A later one with no more would fail too.
    std::uint64_t memory;
    std::int64_t steps;
  };
  std::map<check::Value, Failure> failures_;
};

/// Answers from a proof on `shelf`, which covers the bound `rules`. Where it does not give all that
/// the request needs, the solution's `shortfall` says so; `why_no_grundy` is one such reason.
std::unique_ptr<search::Solution> solution_from(std::shared_ptr<Shelf> shelf, check::Value value,
                                                const rules::Rules& rules,
                                                const search::Request& request,
                                                const std::string& why_no_grundy,
                                                const Budget& budget);

}  // namespace whowins::solve
