#pragma once

#include <array>
#include <set>
#include <string>

/// The helpers that an exported program may call. They use the type `Int`.
namespace whowins::emit {

/// A line `@ NAMES` begins the definition of those names. Each uses only earlier ones.
extern const std::array<std::string_view, 4> helper_texts;

/// The definitions that `code` needs, and those that they need, but for those that `other` needs.
std::string helpers_for(std::string_view code, std::string_view other = "");
/// The names that they define.
std::set<std::string> helper_names();
/// The `#include` lines that `code` needs.
std::string includes_for(std::string_view code);

}  // namespace whowins::emit
