// Tested in tests/stress/problem_check_test.cpp.
#include "stress/answers.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "problem/judge.hpp"
#include "solve/start.hpp"

namespace whowins::stress {
namespace {

/// Throws unless it only says that this input is too hard.
void pass_if_too_hard(const Error& error, const Budget& budget) {
  if (error.kind() != Error::Kind::limit || budget.must_stop()) throw;
}

/// If `expr` is just the name of a field, sets that field, and the one that tells its length.
void write_back(const rules::Expr& expr, const Datum& value, const InputMaker& maker,
                problem::Input& input) {
  if (!expr || (expr->op != rules::Op::variable && expr->op != rules::Op::list_variable)) return;
  for (const Demands& field : maker.fields()) {
    if (field.declared().slot != expr->slot) continue;
    (field.is_in_header ? input.header : input.cases[0]).values[field.place] = value;
    if (value.is_list() && field.declared().lengths[0].is_exact()) {
      write_back(field.declared().lengths[0].highest, Integer(std::ssize(value.items())), maker,
                 input);
    }
  }
}

}  // namespace

std::optional<std::string> answer_to(const ValidInput& input, solve::Solver& solver,
                                     Budget& budget) {
  const auto is_of_the_game = [&](const rules::Field& field) {
    return problem::is_of_the_game(field, solver.unbound());
  };
  const std::string source = "input";
  try {
    if (std::ranges::none_of(solver.unbound().problem->each_case, is_of_the_game)) {
      return problem::answer(solver, input.values, source, budget);
    }
    // Several games at once would each get all of the steps.
    std::string text;
    for (const problem::Record& one : input.values.cases) {
      text += problem::answer(solver, {input.values.header, {one}}, source, budget);
    }
    return text;
  } catch (const Error& error) {
    if (error.kind() == Error::Kind::bad_input) {
      constexpr std::size_t most_bytes = 400;
      const std::string shown = input.text.substr(0, std::min(most_bytes, input.text.size() - 1));
      throw Error(error.kind(),
                  fmt::format("{}\nnote: the limits and each 'require' allow this input:\n{}{}",
                              error.what(), shown, shown.size() == most_bytes ? "..." : ""),
                  error.source(), error.line(), error.column());
    }
    pass_if_too_hard(error, budget);
    return std::nullopt;
  }
}

std::optional<ValidInput> after_a_winning_move(const ValidInput& input, InputMaker& maker,
                                               solve::Solver& solver, Budget& budget) try {
  const rules::Rules& rules = solver.unbound();
  if (!rules.start || rules.start->is_split() || rules.has_scores() ||
      input.values.cases.size() != 1) {
    return std::nullopt;
  }
  problem::Names names(rules, budget);
  names.set_all(rules.problem->header, input.values.header);
  names.set_all(rules.problem->each_case, input.values.cases[0]);
  rules::Arguments arguments;
  for (const rules::Declaration& parameter : rules.parameters) {
    if (parameter.is_needed) arguments[parameter.name] = pack_argument(names.value(parameter.slot));
  }
  const Parts start = solve::start_by(*rules.start, rules, names.evaluator, budget).parts;
  if (start.empty()) return std::nullopt;
  const auto session = solver.session(arguments, budget);
  search::Solution& solution =
      *session->solve({.games = {start}, .needs = {.move = true}}, budget).solution;
  if (solution.judge(start).outcome != Outcome::win) return std::nullopt;
  const std::optional<Parts> target = solution.best_move(start);
  if (!target || target->empty()) return std::nullopt;

  problem::Input moved = input.values;
  const std::vector<rules::Expr>& coordinates = rules.start->parts[0];
  if (rules.start->clauses.empty() && target->size() == 1) {
    const std::vector<Datum> values = rules::unpack(target->front(), rules);
    for (std::size_t i = 0; i < rules.named_coordinates(); ++i) {
      write_back(coordinates[i], values[i], maker, moved);
    }
  } else if (rules.start->clauses.size() == 1 && rules.named_coordinates() == 1 &&
             rules.start->clauses[0].expr->type.depth == rules.coordinates[0].depth() + 1) {
    std::vector<Datum> parts;
    for (const Position& part : *target) parts.push_back(rules::unpack(part, rules)[0]);
    write_back(rules.start->clauses[0].expr, Datum(std::move(parts)), maker, moved);
  }
  return maker.fitted(std::move(moved), budget);
} catch (const Error& error) {
  // No answer rests on this, so a move that cannot be told is no fault.
  if (error.kind() != Error::Kind::bad_input) pass_if_too_hard(error, budget);
  return std::nullopt;
}

}  // namespace whowins::stress
