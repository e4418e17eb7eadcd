#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/budget.hpp"
#include "rules/rules.hpp"

namespace whowins::problem {

/// One value for each field of `Problem::header`, or of `Problem::each_case`. That of a skipped
/// word is 0.
struct Record {
  std::vector<Datum> values{};
  std::size_t line = 1;  // Where it begins.
};

/// A whole input. A problem without `cases` has one case, with no values.
struct Input {
  Record header{};
  std::vector<Record> cases{};
  std::shared_ptr<const Reservation> memory{};
};

/// Reads words, or for a `method` JSON, and checks each value against its declared limits. An
/// `Error` names `source`, the line and the cause.
Input read_input(const rules::Rules& rules, std::string_view text, const std::string& source,
                 Budget& budget);

}  // namespace whowins::problem
