#pragma once

#include <memory>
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
  Error(Kind kind, const std::string& message, const std::string& source, int line, int column)
      : std::runtime_error(message),
        kind_(kind),
        source_(std::make_shared<const std::string>(source)),
        line_(line),
        column_(column) {}

  [[nodiscard]] Kind kind() const noexcept { return kind_; }

  /// The name of the text at fault: rules, a batch, or an expression such as "--lose". Else empty.
  [[nodiscard]] std::string source() const { return source_ ? *source_ : std::string(); }
  /// Counted from 1, and 0 where no text is at fault.
  [[nodiscard]] int line() const noexcept { return line_; }
  /// Likewise, in characters. A fault in a batch is that of a whole line, and has column 1.
  [[nodiscard]] int column() const noexcept { return column_; }

 private:
  Kind kind_;
  std::shared_ptr<const std::string> source_;  // Shared, so that a copy cannot throw.
  int line_ = 0;
  int column_ = 0;
};

}  // namespace whowins
