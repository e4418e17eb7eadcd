#pragma once

#include <string>
#include <string_view>

#include "rules/rules.hpp"

namespace whowins::present {

/// C++17 that defines `struct Exact`, an `Int value` whose `+ - * / %`, comparisons, `min`, `max`
/// and `abs` are those of the rule language, and call `refuse` in place of overflowing.
std::string_view exact_arithmetic_cpp();

/// A C++ string literal, safe for any bytes.
std::string cpp_string(std::string_view text);

/// Writes expressions over a state as C++. It throws `Error` on what it cannot write: loops,
/// functions other than the above, and numbers beyond 64 bits.
class CppExpressions {
 public:
  explicit CppExpressions(const rules::Rules& rules) : rules_(rules) {}

  /// Lines that name the variables of `const State& s`.
  [[nodiscard]] std::string declarations() const;
  /// Converts to `Exact`.
  [[nodiscard]] std::string text(const rules::Expr& expr) const { return number(expr, 0); }
  /// Of type `bool`.
  [[nodiscard]] std::string condition(const rules::Expr& expr) const;

 private:
  [[nodiscard]] std::string name(rules::Slot slot) const;
  [[nodiscard]] std::string number(const rules::Expr& expr, int tightness) const;
  [[nodiscard]] std::string operand(const rules::Expr& expr, rules::Op parent) const;

  const rules::Rules& rules_;
};

}  // namespace whowins::present
