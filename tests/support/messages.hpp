#pragma once

#include <gtest/gtest.h>

#include <string>
#include <string_view>

#include "core/function_ref.hpp"
#include "whowins/error.hpp"

namespace whowins::test {

/// The message with which `action` refuses its input.
inline std::string refusal_of(FunctionRef<void()> action) {
  try {
    action();
  } catch (const Error& error) {
    return error.kind() == Error::Kind::bad_input ? error.what() : "another kind of error";
  }
  return "no error";
}

/// For `EXPECT_TRUE`, with both texts in the report.
inline testing::AssertionResult has(std::string_view text, std::string_view part) {
  if (text.find(part) != std::string_view::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "no \"" << part << "\" in:\n" << text.substr(0, 2000);
}

inline std::string repeated(std::string_view text, int times) {
  std::string result;
  for (int i = 0; i < times; ++i) result += text;
  return result;
}

}  // namespace whowins::test
