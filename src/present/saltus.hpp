#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "check/checked.hpp"

namespace whowins::present {

/// From `start` on, a value is `rise` more than the one a `period` before.
struct Saltus {
  std::int64_t start;
  std::int64_t period;
  std::int64_t rise;
};

/// The shortest such period that holds through the later half of `values`, and twice at least.
std::optional<Saltus> fit_saltus(std::span<const std::int32_t> values);

/// A line that begins with a newline, if the Grundy values of one heap are proved to have a saltus
/// and a period above 1. Otherwise nothing.
std::string saltus_words(const check::Checked& checked, Budget& budget);

}  // namespace whowins::present
