#pragma once

#include <stdexcept>
#include <string>

namespace whowins {

/// How a call of this library fails, unless the machine itself runs out of memory
/// (`std::bad_alloc`). `what()` names the place and the cause.
class Error : public std::runtime_error {
 public:
  enum class Kind {
    bad_input,    ///< The rules, a query or a file are wrong.
    limit,        ///< There is no answer within the time or memory allowed.
    interrupted,  ///< The caller's stop flag was raised.
  };

  Error(Kind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}

  [[nodiscard]] Kind kind() const noexcept { return kind_; }

 private:
  Kind kind_;
};

}  // namespace whowins
