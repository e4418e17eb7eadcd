#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"
#include "problem/judge.hpp"
#include "problem/names.hpp"
#include "problem/scanner.hpp"

namespace whowins::problem {
namespace {

std::string_view first_line_of(const rules::Place& place) {
  const std::string_view rest = std::string_view(place.source->text).substr(place.offset);
  return trimmed(rest.substr(0, rest.find_first_of("\r\n")));
}

/// With each `total` worked out.
rules::Expr with_totals(const rules::Expr& expr, const rules::Problem& problem, const Input& input,
                        Names& names) {
  if (expr->op != rules::Op::total) {
    return map_children(
        expr, [&](const rules::Expr& child) { return with_totals(child, problem, input, names); });
  }
  Integer total;
  for (const Record& record : input.cases) {
    names.begin_case();
    names.set_all(problem.each_case, record);
    total += names.evaluator.value(expr->operands[0]);
  }
  names.begin_case();
  return rules::number(total, expr->place);
}

}  // namespace

void require_promises(const rules::Rules& rules, const Input& input, const std::string& source,
                      Budget& budget) {
  const rules::Problem& problem = *rules.problem;
  if (problem.promises.empty()) return;
  Names names(rules, budget);
  names.set_all(problem.header, input.header);
  const auto require = [&](const rules::Promise& promise, const Record& record) {
    try {
      if (names.evaluator.value(names.prepared(promise.condition)) != 0) return;
    } catch (const Error& error) {
      throw in_case(error, record, source);
    }
    throw Scanner::error_at(source, record.line,
                            fmt::format("the input breaks line {} of {}: {}", promise.place.line(),
                                        rules.name, first_line_of(promise.place)));
  };
  std::vector<rules::Promise> of_each_case;
  for (rules::Promise promise : problem.promises) {
    promise.condition = with_totals(promise.condition, problem, input, names);
    if (names.knows(promise.condition)) {
      require(promise, input.header);
    } else {
      of_each_case.push_back(std::move(promise));
    }
  }
  for (const Record& record : input.cases) {
    names.begin_case();
    names.set_all(problem.each_case, record);
    for (const rules::Promise& promise : of_each_case) require(promise, record);
  }
}

}  // namespace whowins::problem
