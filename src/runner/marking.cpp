// Tested in tests/stress/check_test.cpp.
#include "runner/marking.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include "core/text.hpp"

namespace whowins::runner {
namespace {

std::optional<Failure> first_failure(const std::vector<Exam::Case>& questions,
                                     const std::array<std::string, 3>& known,
                                     const std::vector<std::string>& command, double seconds,
                                     Budget& budget) {
  using Kind = Failure::Kind;
  std::uint64_t done = 0;
  for (const Exam::Case& question : questions) {
    budget.set_progress(done++, questions.size());
    Run run = run_process(command, question.input, seconds, budget);
    const std::string said = words_only(run.output);
    Kind kind = Kind::wrong_answer;
    if (run.end == Run::End::timed_out) {
      kind = Kind::time_out;
    } else if (run.code != 0) {
      kind = Kind::crash;
    } else if (run.end == Run::End::flooded || std::ranges::count(known, said) == 0) {
      const auto is_like = [&](const std::string& answer) {
        return same_but_for_case(answer, said);
      };
      const bool is_near = run.end != Run::End::flooded && std::ranges::any_of(known, is_like);
      kind = is_near ? Kind::letter_case : Kind::unreadable;
    } else if (said == question.answer) {
      continue;
    }
    return Failure{kind, question, std::move(run)};
  }
  return std::nullopt;
}

}  // namespace

bool same_but_for_case(std::string_view a, std::string_view b) {
  return std::ranges::equal(
      a, b, [](unsigned char x, unsigned char y) { return std::tolower(x) == std::tolower(y); });
}

std::optional<Failure> smallest_failure(Exam& exam, const std::vector<std::string>& command,
                                        double seconds, Budget& budget) {
  constexpr int most_retries = 3;
  // Runs just below a time-out would be slow, and would tell little.
  const auto is_telling = [](const std::optional<Failure>& found) {
    return found && found->kind != Failure::Kind::time_out;
  };
  auto failure = first_failure(exam.cases(), exam.answers(), command, seconds, budget);
  for (int retry = 0; is_telling(failure) && retry < most_retries; ++retry) {
    auto lower = first_failure(exam.cases_below(failure->question), exam.answers(), command,
                               seconds, budget);
    if (!is_telling(lower)) break;
    failure = std::move(lower);
  }
  return failure;
}

}  // namespace whowins::runner
