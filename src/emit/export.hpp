#pragma once

#include <string>

#include "core/budget.hpp"
#include "rules/rules.hpp"

namespace whowins::emit {

struct Request {
  /// Write a search even if it cannot reach the declared limits.
  bool small = false;
  /// For tests: if not 0, take the search at this place among those that fit the rules, counting
  /// round, whatever it costs.
  std::size_t choice = 0;
  /// Where nothing else reaches them, write a formula that is only checked, and say so.
  bool guess = false;
  Budget::Notice on_guess{};
};

constexpr std::string_view advice_to_guess =
    "--guess writes a formula that has passed tests, but is not proved";

/// The program of such a formula, if one is found and is quick enough. `on_guess` may be empty.
std::optional<std::string> export_guess(const rules::Rules& rules, const Budget::Notice& on_guess,
                                        Budget& budget);

/// One C++17 file that solves the problem of `rules`, as they were read. Throws an `Error` of kind
/// `limit` if no method is expected to take under 2 s and 256 MB at the declared limits.
std::string export_problem(const rules::Rules& rules, const Request& request, Budget& budget);

}  // namespace whowins::emit
