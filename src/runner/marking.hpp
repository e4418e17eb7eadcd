#pragma once

#include "runner/process.hpp"
#include "whowins/exam.hpp"

namespace whowins::runner {

struct Failure {
  enum class Kind : std::uint8_t { wrong_answer, letter_case, unreadable, crash, time_out };
  Kind kind;
  Exam::Case question;
  Run run;
};

bool same_but_for_case(std::string_view a, std::string_view b);

/// Runs `command` on each case, for at most `seconds`. After a failure, it tries new cases below
/// that one, and gives the smallest that it finds.
std::optional<Failure> smallest_failure(Exam& exam, const std::vector<std::string>& command,
                                        double seconds, Budget& budget);

}  // namespace whowins::runner
