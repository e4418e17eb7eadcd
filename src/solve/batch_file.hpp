#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "solve/query.hpp"

namespace whowins::solve {

struct Batch {
  std::vector<Query> queries{};
  /// The parameters of all the queries, which do not repeat them: a list may be long.
  rules::Arguments arguments{};
  /// What was passed over: a title, or columns with other names.
  std::vector<std::string> notes{};
  /// The charge for the queries and for their replies.
  std::shared_ptr<const Reservation> memory{};
};

/// Reads one query a line: words, or rows of numbers under an optional header. `common_words`
/// apply to every line. An error names `source` and the line.
Batch parse_batch(const rules::Rules& rules, std::string_view text, const std::string& source,
                  const std::vector<std::string>& common_words, bool is_sum, Budget& budget);

}  // namespace whowins::solve
