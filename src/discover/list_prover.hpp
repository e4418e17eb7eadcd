#pragma once

#include "discover/task.hpp"
#include "proof/list_proof.hpp"

namespace whowins::discover {

struct ListTask {
  const rules::Rules& unbound;
  rules::Arguments arguments;
  check::Value value = check::Value::outcome;
  /// In the rule language: where the player to move loses, or the Grundy value. With one, a proof
  /// must say the same.
  std::optional<std::string> claim{};
  int last_effort = most_effort;
};

struct ListReport {
  /// It has been written, read back and checked.
  std::shared_ptr<proof::ListProof> proof{};
  /// Why there is none.
  std::string note{};
  std::vector<std::string> log{};
};

/// Looks for a proof for lists of every length, within the steps that the budget has left.
ListReport prove_lists(const ListTask& task, Budget& budget);

}  // namespace whowins::discover
