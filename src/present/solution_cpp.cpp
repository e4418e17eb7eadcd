#include "present/solution_cpp.hpp"

#include <fmt/format.h>

#include "present/cpp_expression.hpp"

namespace whowins::present {
namespace {

std::string values_in_cpp(const check::PeriodicTable& table) {
  constexpr std::size_t in_a_line = 24;
  std::string text;
  for (std::size_t cell = 0; cell < table.labels.size(); ++cell) {
    const Outcome outcome = table.outcome_of(table.labels[cell]);
    const int coded = outcome == Outcome::lose ? 1 : outcome == Outcome::draw ? 2 : 0;
    text += fmt::format("{}{},", cell % in_a_line == 0 ? "\n      " : " ",
                        table.value() == check::Value::grundy ? table.labels[cell] : coded);
  }
  return text + "\n  ";
}

}  // namespace

std::string to_cpp(const check::LinearSolution& solution, check::Subject& subject, Budget& budget) {
  const check::Formulas formulas(subject, solution, budget);
  const CppExpressions cpp(subject.rules());
  if (formulas.grundy) {
    return fmt::format("Int grundy_of(const State& s) {{\n{}  return Exact({}).value;\n}}\n",
                       cpp.declarations(), cpp.text(formulas.grundy));
  }
  std::string body = cpp.declarations();
  for (std::size_t i = 0; i < formulas.cases.size(); ++i) {
    for (const rules::Expr& condition : formulas.cases[i]) {
      body += fmt::format("  if ({}) return Outcome::{};\n", cpp.condition(condition),
                          to_string(solution.cases[i].outcome));
    }
  }
  return fmt::format("Outcome outcome_of(const State& s) {{\n{}  return Outcome::{};\n}}\n", body,
                     to_string(solution.has_layers() ? Outcome::draw : solution.otherwise));
}

std::string to_cpp(const check::PeriodicTable& table, check::Subject& subject, Budget& /*budget*/) {
  const bool is_grundy = table.value() == check::Value::grundy;
  const CppExpressions cpp(subject.rules());
  const auto distance = [&](std::size_t i, int direction) {
    rules::Expr own = rules::variable(subject.rules().coordinates[i].slot);
    rules::Expr end = rules::number(table.strip.corner[i]);
    if (direction < 0) std::swap(own, end);
    const bool is_plain = direction > 0 && table.strip.corner[i] == 0;
    return fmt::format("Exact({}).value",
                       cpp.text(is_plain ? own : rules::make(rules::Op::subtract, {own, end})));
  };
  std::string text = fmt::format(
      "{}(const State& s) {{\n{}"
      "  // After `start` rows, the next `period` repeat for ever.{}\n"
      "  constexpr Int start = {}, period = {};\n  static const int values[] = {{{}}};\n"
      "  Int cell = {};\n  if (cell >= start) cell = start + (cell - start) % period;\n",
      is_grundy ? "Int grundy_of" : "Outcome outcome_of", cpp.declarations(),
      is_grundy ? "" : " 0 is a win, 1 a loss and 2 a draw.", table.start, table.period,
      values_in_cpp(table), distance(table.strip.heap, table.strip.direction));
  for (std::size_t i = 0; i < table.strip.sizes.size(); ++i) {
    if (table.strip.sizes[i] == 1) continue;
    text += fmt::format("  cell = cell * {} + {};\n", table.strip.sizes[i], distance(i, 1));
  }
  return text + (is_grundy ? "  return values[cell];\n}\n"
                           : "  return static_cast<Outcome>(values[cell]);\n}\n");
}

}  // namespace whowins::present
