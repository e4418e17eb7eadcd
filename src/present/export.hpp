#pragma once

#include <optional>
#include <string>
#include <vector>

#include "check/checked.hpp"

namespace whowins::present {

/// Lines of a C++ comment. Users' text must not end one, or join the next line to it.
std::string as_comment(std::string text);

/// What an exported program reads.
struct InputLayout {
  /// Words that are read once and ignored.
  std::size_t header_words = 0;
  /// For each number of a case, its variable in a state; none for one that is ignored.
  std::vector<std::optional<std::size_t>> fields;
  /// A case is the parameters, then a count, then the other fields that many times.
  bool is_sum = false;
};

/// From the text of `--read`, if there was one. Throws `Error` when it does not fit the subject.
InputLayout read_layout(const check::Subject& subject, const std::optional<std::string>& names,
                        bool is_sum);

/// A whole C++17 program from a checked proof, which must give Grundy values for a sum.
std::string export_program(const check::Checked& checked, const InputLayout& layout,
                           Budget& budget);

}  // namespace whowins::present
