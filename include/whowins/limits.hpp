#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace whowins {

/// How much a call may spend.
struct Limits {
  /// Without it, looking for a proof and widening a search of growing positions give up after a
  /// fixed number of steps, about 10 s of them, and other work runs to its end.
  std::optional<double> seconds;
  std::uint64_t memory_bytes = std::uint64_t{4} << 30;
  /// Raise it from another thread or a signal handler to stop the call.
  const std::atomic<bool>* stop = nullptr;
  /// Called a few times a second, never from two threads at once. `total` is 0 when not known.
  std::function<void(std::uint64_t done, std::uint64_t total)> progress;
  /// Called at most once, a second or two into long work, with a sentence on how much is left.
  std::function<void(const std::string&)> notice{};
  /// `seconds` count from here, so that several calls share them, and else from each call's start.
  std::optional<std::chrono::steady_clock::time_point> since{};
};

}  // namespace whowins
