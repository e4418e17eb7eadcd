#pragma once

#include <optional>
#include <vector>

#include "rules/rules.hpp"

namespace whowins::infer {

/// What a formula gives.
enum class Result : std::uint8_t { outcome, grundy, score, output };

/// What a problem's output needs to know in each case.
struct Question {
  Result result;
  /// The operands of the result. None for the start, and for the `output` itself.
  std::vector<rules::Expr> position{};
};

/// The results that a problem's output asks for, outermost first.
std::vector<rules::Expr> results_in(const rules::Problem& problem);
/// What tells all of those, if one thing does.
std::optional<Result> result_for(const std::vector<rules::Expr>& results);

/// The result of one position, if the output asks about no other, and else the output if it is one
/// number. None where a case's answer depends on more than that case.
std::optional<Question> question_of(const rules::Rules& rules);

}  // namespace whowins::infer
