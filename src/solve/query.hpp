#pragma once

#include <string>
#include <vector>

#include "rules/bind.hpp"

namespace whowins::solve {

/// One question: the parameters, and a position or a sum.
struct Query {
  rules::Arguments arguments{};
  /// Each part ends with `player` where the rules have it.
  Parts game{};
  /// Who is to move: 1 or 2.
  int player = 1;
  /// Where a batch file has it, or 0.
  std::size_t line = 0;
};

/// Reads the words of a QUERY. With `is_sum`, numbers beyond one position start the next part.
/// It does not check the declared ranges. With no position it takes the `start`, for which `preset`
/// holds further parameters.
Query parse_query(const rules::Rules& rules, const std::vector<std::string>& words, bool is_sum,
                  const rules::Arguments& preset, Budget& budget);

/// The query for positions that hold only the coordinates the user wrote.
Query make_query(const rules::Rules& rules, rules::Arguments arguments, Parts game,
                 const Integer& player);

/// The name of who wins, "Draw" or "Unknown", when `player` is to move.
std::string winner_name(const rules::Rules& rules, int player, Outcome outcome);

}  // namespace whowins::solve
