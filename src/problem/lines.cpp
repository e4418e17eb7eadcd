#include "problem/lines.hpp"

#include <algorithm>
#include <array>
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

std::string line_of(const rules::Problem& problem, const rules::Output& written,
                    const rules::Output& prepared, Names& names) {
  std::string line;
  for (std::size_t i = 0; i < prepared.values.size(); ++i) {
    const Datum value = names.evaluator.datum(prepared.values[i]);
    // Folding may change whether a value is text, so the type is the written one.
    if (!problem.method) add_words(line, value, written.values[i]->type);
    if (problem.method) line = returned(*problem.method, value, written.values[i]) + ' ';
  }
  if (!line.empty()) line.pop_back();
  return line += '\n';
}

/// If each line of a loop depends on nothing but the outcome of one position, which it asks about
/// first, that question. Otherwise null.
rules::Expr only_question(const rules::Output& output) {
  using rules::Op;
  if (output.clauses.empty() || output.values.empty()) return nullptr;
  rules::Expr first = output.values[0];
  while (first->op == Op::choice || first->op == Op::logical_and || first->op == Op::logical_or ||
         is_arithmetic(first->op)) {
    first = first->operands[0];
  }
  if (!is_result(first->op) || first->operands.empty()) return nullptr;
  const rules::Expr& player = first->operands.back();
  if (!is_number(player) || (player->value != 1 && player->value != 2)) return nullptr;
  const auto varies = [&](const auto& self, const rules::Expr& expr) -> bool {
    if (is_result(expr->op)) {
      return expr->op > Op::winner ||
             !std::ranges::equal(expr->operands, first->operands, rules::same_tree);
    }
    const bool is_name = expr->op == Op::variable || expr->op == Op::list_variable;
    const auto names_it = [&](const rules::Clause& clause) {
      return clause.kind != rules::Clause::Kind::condition && clause.slot == expr->slot;
    };
    const auto child_varies = [&](const rules::Expr& child) { return self(self, child); };
    return (is_name && std::ranges::any_of(output.clauses, names_it)) ||
           std::ranges::any_of(expr->operands, child_varies) ||
           std::ranges::any_of(expr->clauses, child_varies, &rules::Clause::expr);
  };
  const auto value_varies = [&](const rules::Expr& value) { return varies(varies, value); };
  return std::ranges::any_of(output.values, value_varies) ? nullptr : first;
}

}  // namespace

std::string lines_of_case(const rules::Problem& problem, Names& names, Budget& budget) {
  return lines_of_case(problem, names, [](auto) { return Outcome::unknown; }, budget);
}

std::string lines_of_case(const rules::Problem& problem, Names& names, OutcomeAt outcome_at,
                          Budget& budget) {
  std::string text;
  Meter meter(budget, "the output");
  for (const rules::Output& written : problem.outputs) {
    rules::Output output = written;
    for (rules::Clause& clause : output.clauses) clause.expr = names.prepared(clause.expr);
    for (rules::Expr& value : output.values) value = names.prepared(value);
    const rules::Expr question = only_question(output);
    std::vector<Datum> position(question ? question->operands.size() : 0);
    if (question) position.back() = question->operands.back()->value;
    std::array<std::string, 4> lines;  // By outcome.
    names.evaluator.for_each_choice(output.clauses, [&] {
      for (std::size_t i = 0; i + 1 < position.size(); ++i)
        position[i] = names.evaluator.datum(question->operands[i]);
      const Outcome outcome = question ? outcome_at(position) : Outcome::unknown;
      std::string& line = lines.at(static_cast<std::size_t>(outcome));
      if (outcome == Outcome::unknown || line.empty())
        line = line_of(problem, written, output, names);
      meter.add(2 * static_cast<double>(line.size()));
      text += line;
      return Next::proceed;
    });
  }
  return text;
}

}  // namespace whowins::problem
