#pragma once

#include <string>
#include <string_view>

#include "core/integer.hpp"
#include "whowins/error.hpp"

namespace whowins::problem {

/// A place in a problem's input, which knows its line.
class Scanner {
 public:
  Scanner(std::string_view text, const std::string& source);

  /// Passes white space, and tells whether that was all that was left.
  bool at_end();
  /// Passes `symbol` if it is next.
  bool take(std::string_view symbol);
  /// The bytes up to white space, or with `is_json` up to a sign of JSON. Empty at the end.
  std::string_view word(bool is_json = false);
  /// A word that is a decimal integer. `name` is what it should be the value of.
  Integer number(const std::string& name, bool is_json);
  /// A JSON string, decoded.
  std::string string(const std::string& name);

  /// Of what was last passed, or after `at_end` of what comes next.
  [[nodiscard]] std::size_t line() const { return line_; }
  [[nodiscard]] std::size_t bytes_left() const { return rest_.size(); }
  [[nodiscard]] Error error(std::string_view cause) const {
    return error_at(source_, line_, cause);
  }
  /// Fails with what is there instead.
  [[noreturn]] void fail_expecting(std::string_view wanted);

  static Error error_at(const std::string& source, std::size_t line, std::string_view cause);

 private:
  Integer unusual_number(const std::string& name, bool is_json);

  const std::string& source_;
  std::string_view rest_;
  std::size_t line_ = 1;
};

}  // namespace whowins::problem
