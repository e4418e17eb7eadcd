#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/budget.hpp"

namespace whowins::runner {

/// What a program did with one input.
struct Run {
  enum class End : std::uint8_t { exited, signalled, timed_out, flooded };
  End end = End::exited;
  /// The exit code, or the signal.
  int code = 0;
  std::string output{};
  /// The last of its standard error.
  std::string errors{};
};

/// Runs `command` without a shell. However it ends, and however we do, all that it started is
/// killed. Throws if it cannot be started. No other thread may be running.
Run run_process(const std::vector<std::string>& command, std::string_view input, double seconds,
                Budget& budget);

}  // namespace whowins::runner
