#pragma once

#include <sys/types.h>

#include <string>
#include <string_view>
#include <vector>

namespace whowins::test {

/// The built `whowins`, running in a pseudo-terminal of 60 columns by 20 rows.
class Terminal {
 public:
  explicit Terminal(std::vector<std::string> arguments);
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  ~Terminal();

  /// Types `keys`, and returns what appears up to the next prompt or the end, without the prompt,
  /// carriage returns or progress bars.
  std::string type(std::string_view keys);
  /// Waits for the program to end.
  int exit_code();

 private:
  int screen_ = -1;
  pid_t program_;
};

}  // namespace whowins::test
