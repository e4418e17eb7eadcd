#pragma once

#include <optional>
#include <string>

#include "cli/command.hpp"
#include "whowins/proof.hpp"

namespace whowins::cli {

/// The files that a proof can be saved as.
struct ProofFiles {
  std::optional<std::string> certificate;
  std::optional<std::string> dot;
  std::optional<std::string> smt2;
  std::optional<std::string> walnut;

  /// `--smt2` and `--walnut`, which put a proof to other provers.
  void declare_opinions(Command& command);
  /// `check_outputs`, for all of them.
  void check(const std::string& game) const;
  /// Writes them together, or says why one cannot be.
  void write(const std::string& game, const Proof& proof, const Limits& limits) const;
};

}  // namespace whowins::cli
