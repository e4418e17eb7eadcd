#pragma once

#include <fmt/format.h>

#include <string_view>
#include <utility>

#include "whowins/error.hpp"

/// Standard output. A failed write throws an `Error` at once, while its cause is still known.
namespace whowins::cli {

/// Call it first. A closed standard stream would give its number to the next file that is opened,
/// and results would be written into that.
void hold_standard_streams();

void write_output(std::string_view text);

template <typename... Args>
void print_output(fmt::format_string<Args...> format, Args&&... args) {
  write_output(fmt::format(format, std::forward<Args>(args)...));
}

void flush_output();
/// Lets a reader have what is written so far, while long work goes on. It is safe from any thread,
/// and leaves a failure for the next write to report.
void release_output();

/// The error for a write that failed with this `errno`.
Error output_error(int cause);

/// A line on standard error. Failing to write it is no reason to withhold a result.
void print_remark(std::string_view line);

}  // namespace whowins::cli
