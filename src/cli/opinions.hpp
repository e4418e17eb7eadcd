#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "check/certificate.hpp"
#include "cli/command.hpp"

namespace whowins::cli {

/// Paths with their contents.
using Files = std::vector<std::pair<std::string, std::string>>;

/// `--smt2` and `--walnut`, which put a proof to other provers.
struct OpinionOptions {
  std::optional<std::string> smt2;
  std::optional<std::string> walnut;

  void declare(Command& command);
  /// `check_outputs`, for these and the command's `others`.
  void check(const std::string& game, std::vector<std::optional<std::string>> others = {}) const;
  /// Writes them together with the command's other `files`, or says why one cannot be.
  void write(const std::string& game, check::Subject& subject,
             const check::Certificate& certificate, Files files, Budget& budget) const;
  /// Says that neither was written.
  void excuse(std::string_view reason) const;
};

/// Says so, if the output was asked for.
void say_not_written(const std::optional<std::string>& path, std::string_view reason);

}  // namespace whowins::cli
