#pragma once

#include <memory>
#include <optional>
#include <string>

#include "discover/task.hpp"
#include "proof/proof.hpp"

namespace whowins::discover {

enum class Status : std::uint8_t { proved, refuted, checked, unknown };

struct Report {
  Status status = Status::unknown;
  std::string method{};
  std::string statement{};
  /// Where `proved`: it has been written, read back and checked.
  std::shared_ptr<proof::Proof> proof{};
  /// Where `refuted`.
  std::optional<check::State> counterexample{};
  /// Where `checked`: "n in 0..2000".
  std::string region{};
  /// Why there is no proof, or another thing worth knowing.
  std::string note{};
  /// A limit ended the search, so another might find more.
  bool was_cut_short = false;
  /// The plan's, for `--explain`.
  std::vector<std::string> log{};
};

/// Finds the solution, or judges the task's claim. With no time set, it gives up when its patience
/// ends.
Report prove(const Task& task, Budget& budget, int last_effort = most_effort);

/// The same for a caller with no use for a proof's statement, or for what is only checked.
Report prove_without_words(const Task& task, Budget& budget, int last_effort = most_effort);

/// Likewise. Throws an `Error` of kind `limit` if
/// there is no proof: `OutOfSteps` if the search was cut short.
std::shared_ptr<proof::Proof> require_proof(const SharedStudy& subject, check::Value value,
                                            Budget& budget, int last_effort = most_effort);

}  // namespace whowins::discover
