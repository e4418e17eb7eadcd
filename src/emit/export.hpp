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
};

/// One C++17 file that solves the problem of `rules`, as they were read. Throws an `Error` of kind
/// `limit` if no method is expected to take under 2 s and 256 MB at the declared limits.
std::string export_problem(const rules::Rules& rules, const Request& request, Budget& budget);

}  // namespace whowins::emit
