#include <algorithm>
#include <map>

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

/// By the place of each `total` in the text.
std::map<std::size_t, Integer> totals_of(const rules::Problem& problem, const Input& input,
                                         Names& names) {
  std::map<std::size_t, rules::Expr> terms;
  for (const rules::Promise& promise : problem.promises) {
    any_node(promise.condition, [&](const rules::Node& node) {
      if (node.op == rules::Op::total) terms[node.place.offset] = node.operands[0];
      return false;
    });
  }
  std::map<std::size_t, Integer> totals;
  for (const Record& record : terms.empty() ? std::span<const Record>() : input.cases) {
    names.begin_case();
    names.set_all(problem.each_case, record);
    for (const auto& [place, term] : terms) totals[place] += names.evaluator.value(term);
  }
  return totals;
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
  std::vector<const rules::Promise*> of_each_case;
  std::vector<const rules::Promise*> of_the_header;
  for (const rules::Promise& promise : problem.promises) {
    (names.knows(promise.condition) ? of_the_header : of_each_case).push_back(&promise);
  }
  std::map<std::size_t, Integer> totals = totals_of(problem, input, names);
  names.evaluator.consult(
      [&](const rules::Node& total, std::span<const Datum>) { return totals[total.place.offset]; });
  for (const rules::Promise* promise : of_the_header) require(*promise, input.header);
  for (const Record& record : input.cases) {
    names.begin_case();
    names.set_all(problem.each_case, record);
    for (const rules::Promise* promise : of_each_case) require(*promise, record);
  }
}

}  // namespace whowins::problem
