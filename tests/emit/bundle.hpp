#pragma once

#include <string>
#include <vector>

#include "support/program.hpp"

namespace whowins::test {

/// Exported programs, compiled as one under the sanitizers, since compiling is what takes time.
class Bundle {
 public:
  /// Throws the compiler's messages on an error.
  explicit Bundle(const std::vector<std::string>& programs);

  [[nodiscard]] Finished run(std::size_t program, std::string_view input) const;

 private:
  Scratch scratch_;
};

}  // namespace whowins::test
