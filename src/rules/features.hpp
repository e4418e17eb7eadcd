#pragma once

#include <optional>
#include <string>

#include "rules/rules.hpp"

namespace whowins::rules {

/// What a game may have beyond the plain: positions of a few integers, and lists only as sources
/// of numbers. A method names the features that it can read, and is never shown any other.
struct Features {
  bool list_positions = false;
  bool list_values = false;
  bool scores = false;
  bool repeated_parts = false;

  static constexpr Features all() { return {true, true, true, true}; }
};

/// The first feature of the game that is not `readable`, as in "the position holds a list".
std::optional<std::string> unread_feature(const Rules& rules, const Features& readable);
/// Whether the expression is a number, and needs none of `Features::list_values`.
bool is_plain(const Expr& expr);

}  // namespace whowins::rules
