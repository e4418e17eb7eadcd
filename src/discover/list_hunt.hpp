#pragma once

#include "proof/list_proof.hpp"

namespace whowins::discover {

struct ListCounterexample {
  /// The symbolic parameters, and then the position.
  std::vector<std::pair<rules::Declaration, Datum>> state;
  std::string statement;
};

/// Compares a claim with a proved solution, around the numbers of both and on long lists. The claim
/// is `grundy`, or else `lose` with perhaps `draw`; the other texts are empty.
std::optional<ListCounterexample> hunt_lists(const proof::ListProof& truth, const std::string& lose,
                                             const std::string& draw, const std::string& grundy,
                                             Budget& budget);

}  // namespace whowins::discover
