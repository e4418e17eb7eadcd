#pragma once

#include <nanobind/nanobind.h>

#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>

#include "whowins/limits.hpp"

namespace whowins::python {

namespace nb = nanobind;

/// One call of the library. It works on a thread of its own, which never holds the GIL, while the
/// caller waits and watches for signals: only Python's main thread can handle Ctrl-C, and only
/// between the library's calls. Tested in python/tests/test_long_calls.py.
class Call {
 public:
  /// From a `Settings` of _session.py.
  explicit Call(nb::handle settings);

  [[nodiscard]] const Limits& limits() const { return limits_; }

  /// What a signal's handler or an errand raises stops `work`, and is then thrown from here.
  template <class Work>
  auto run(Work work) {
    std::optional<decltype(work())> result;
    wait_for([&] { result.emplace(work()); });
    return std::move(*result);
  }
  void wait_for(const std::function<void()>& work);

  /// From inside the work: returns once the caller's thread has run `errand`, with the GIL.
  void on_caller(const std::function<void()>& errand);

 private:
  Limits limits_;
  std::atomic<bool> stop_ = false;
  std::mutex mutex_;
  std::condition_variable changed_;
  const std::function<void()>* errand_ = nullptr;
  bool is_finished_ = false;
};

}  // namespace whowins::python
