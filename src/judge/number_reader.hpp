#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

#include "core/integer.hpp"
#include "whowins/error.hpp"

namespace whowins::judge {

constexpr std::size_t most_digits = 1'000'000;

/// The value of a decimal integer with an optional sign. Throws `Error` on any other word.
Integer parse_decimal(std::string_view word);

/// A number for an error message, with the middle of a long one left out.
std::string shown(const Integer& value);

/// Reads integers that white space separates, holding only a block of the file at a time.
class NumberReader {
 public:
  /// "-" is standard input.
  explicit NumberReader(const std::string& path);

  /// Reads the next number, or returns false at the end of the input.
  bool read(Integer& value);

  /// The line of the number last read.
  [[nodiscard]] std::int64_t line() const { return number_line_; }
  [[nodiscard]] Error error_at(std::int64_t line, std::string_view cause) const;

 private:
  struct CloseFile {
    void operator()(std::FILE* file) const;
  };

  void read_any_word(Integer& value);
  bool skip_spaces();
  bool read_block();

  std::string name_;
  std::unique_ptr<std::FILE, CloseFile> file_;
  std::string text_;
  std::size_t next_ = 0;
  std::size_t end_ = 0;  // Just after a space, so that no word before it is cut short.
  bool at_start_ = true;
  bool at_end_ = false;
  bool after_return_ = false;
  std::int64_t line_ = 1;
  std::int64_t number_line_ = 1;
};

}  // namespace whowins::judge
