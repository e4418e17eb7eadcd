#include "problem/lines.hpp"

#include <utility>

#include "core/error.hpp"
#include "core/json.hpp"

namespace whowins::problem {
namespace {

/// Each word is followed by a space.
void add_words(std::string& line, const Datum& value, rules::Type type) {
  if (type.depth > (type.is_text ? 1 : 0)) {
    for (const Datum& item : value.items()) add_words(line, item, type.item());
    return;
  }
  const std::string word = type.is_text ? value.text() : value.number().to_string();
  if (!word.empty()) (line += word) += ' ';
}

std::string returned(const rules::Method& method, const Datum& value, const rules::Expr& expr) {
  using Returns = rules::Method::Returns;
  if (method.returns == Returns::text) {
    return json_string(value.text());
  }
  const Integer number = value.number();
  if (method.returns == Returns::boolean) return number != 0 ? "true" : "false";
  const bool is_int = method.returns == Returns::int32;
  if (!number.is_word() || (is_int && !std::in_range<std::int32_t>(number.word()))) {
    throw expr->place.error(fmt::format("this is {}, which the method cannot return as {}",
                                        shortened(number), is_int ? "an int" : "a long"));
  }
  return number.to_string();
}

}  // namespace

std::string lines_of_case(const rules::Problem& problem, Names& names, Budget& budget) {
  std::string text;
  Meter meter(budget, "the output");
  for (const rules::Output& written : problem.outputs) {
    rules::Output output = written;
    for (rules::Clause& clause : output.clauses) clause.expr = names.prepared(clause.expr);
    for (rules::Expr& value : output.values) value = names.prepared(value);
    names.evaluator.for_each_choice(output.clauses, [&] {
      std::string line;
      for (std::size_t i = 0; i < output.values.size(); ++i) {
        const Datum value = names.evaluator.datum(output.values[i]);
        // Folding may change whether a value is text, so the type is the written one.
        if (!problem.method) add_words(line, value, written.values[i]->type);
        if (problem.method) line = returned(*problem.method, value, written.values[i]) + ' ';
      }
      if (!line.empty()) line.pop_back();
      meter.add(2 * static_cast<double>(line.size() + 1));
      (text += line) += '\n';
      return Next::proceed;
    });
  }
  return text;
}

}  // namespace whowins::problem
