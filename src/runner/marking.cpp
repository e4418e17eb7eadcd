// Tested in tests/stress/check_test.cpp.
#include "runner/marking.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include "core/text.hpp"

namespace whowins::runner {
namespace {

std::optional<Failure> failure_at(const Exam::Case& question, const Exam& exam,
                                  const std::vector<std::string>& command, double seconds,
                                  Budget& budget) {
  using Kind = Failure::Kind;
  Run run = run_process(command, question.input, seconds, budget);
  const std::string said = words_only(run.output);
  const std::array<std::string, 3> known = exam.answers();
  const auto is_like = [&](const std::string& answer) { return same_but_for_case(answer, said); };
  Kind kind = Kind::wrong_answer;
  if (run.end == Run::End::timed_out) {
    kind = Kind::time_out;
  } else if (run.code != 0) {
    kind = Kind::crash;
  } else if (run.end == Run::End::flooded) {
    kind = Kind::unreadable;
  } else if (exam.accepts(question, run.output)) {
    return std::nullopt;
  } else if (question.outcome == Outcome::unknown) {  // A problem's answer may be anything.
    const std::string wanted = words_only(question.answer);
    if (said != wanted && is_like(wanted)) kind = Kind::letter_case;
  } else if (std::ranges::count(known, said) == 0) {
    kind = std::ranges::any_of(known, is_like) ? Kind::letter_case : Kind::unreadable;
  }
  return Failure{kind, question, std::move(run)};
}

}  // namespace

bool same_but_for_case(std::string_view a, std::string_view b) {
  return std::ranges::equal(
      a, b, [](unsigned char x, unsigned char y) { return std::tolower(x) == std::tolower(y); });
}

std::optional<Failure> smallest_failure(Exam& exam, const std::vector<std::string>& command,
                                        double seconds, Budget& budget) {
  // Runs just below a time-out would be slow, and would tell little.
  const auto is_telling = [](const std::optional<Failure>& found) {
    return found && found->kind != Failure::Kind::time_out;
  };
  std::optional<Failure> failure;
  const std::vector<Exam::Case>& questions = exam.cases();
  for (std::size_t i = 0; i < questions.size() && !failure; ++i) {
    budget.set_progress(i, questions.size());
    failure = failure_at(questions[i], exam, command, seconds, budget);
  }
  if (!is_telling(failure)) return failure;
  bool has_timed_out = false;
  exam.shrink(Exam::Case(failure->question), [&](const Exam::Case& question) {
    if (has_timed_out) return false;
    auto lower = failure_at(question, exam, command, seconds, budget);
    has_timed_out = lower && !is_telling(lower);
    if (!is_telling(lower)) return false;
    failure = std::move(lower);
    return true;
  });
  return failure;
}

}  // namespace whowins::runner
