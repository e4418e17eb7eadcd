#pragma once

#include <map>
#include <mutex>

#include "discover/list_prover.hpp"
#include "search/engines.hpp"

namespace whowins::solve {

/// The proofs over lists of one game, and what was looked for in vain. Threads may share it.
class ListShelf {
 public:
  /// Answers from a proof that covers the `bound` rules, which it looks for if need be. Throws an
  /// `Error` of kind `limit` if there is none. The rules and the shelf must outlive the answers.
  search::Solved answer(const rules::Rules& unbound, const rules::Rules& bound,
                        const search::Request& request, Budget& budget);
  /// For rules that all later requests may have.
  void keep(std::shared_ptr<proof::ListProof> proof);

 private:
  std::shared_ptr<proof::ListProof> find(const rules::Rules& unbound, const rules::Rules& bound,
                                         check::Value value, Budget& budget);

  /// Held while a proof is in use.
  std::recursive_mutex mutex_;
  std::vector<std::shared_ptr<proof::ListProof>> proofs_;
  std::map<std::pair<rules::Arguments, check::Value>, std::string> failures_;
};

}  // namespace whowins::solve
