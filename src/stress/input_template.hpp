#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "discover/study.hpp"

namespace whowins::stress {

/// A program's input, with `\n` and with expressions in braces: `{x+1} {y+1}\n1\n{x} {y}`.
class InputTemplate {
 public:
  InputTemplate(std::string_view text, discover::SharedStudy subject);

  /// It always ends with a newline.
  [[nodiscard]] std::string filled(const check::State& state, Budget& budget) const;

 private:
  void add_field(std::string_view field);

  discover::SharedStudy subject_;
  /// One more than the expressions, which stand between them.
  std::vector<std::string> texts_{""};
  std::vector<rules::Expr> expressions_;
};

}  // namespace whowins::stress
