#pragma once

#include <string>
#include <vector>

#include "whowins/outcome.hpp"

/// The judges' input formats. Each call answers every case of a file ("-" is standard input), or
/// throws an `Error` that names the line and the cause.
namespace whowins::judge {

/// "M N", "T", then T times "X Y".
std::vector<Outcome> answer_cow_checkers_file(const std::string& path);

/// "N M K L", any number of times.
std::vector<Outcome> answer_stones_file(const std::string& path);

}  // namespace whowins::judge
