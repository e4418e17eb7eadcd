#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "whowins/error.hpp"

namespace whowins::rules {

/// Text in the rule language: a file, or an expression from the command line.
struct SourceText {
  SourceText(std::string its_name, std::string its_text);

  std::string name;
  std::string text;
  std::vector<std::uint32_t> line_starts{0};
};

/// A byte of a `SourceText`. What the program itself wrote has no source.
struct Place {
  std::shared_ptr<const SourceText> source;
  std::size_t offset = 0;

  /// Counted from 1; 0 without a source.
  [[nodiscard]] int line() const;
  [[nodiscard]] int column() const;
  /// "file:line:column: severity: message", then the line, then a caret under this place.
  [[nodiscard]] std::string describe(std::string_view severity, std::string_view message) const;
  [[nodiscard]] Error error(std::string_view message) const;
};

}  // namespace whowins::rules
