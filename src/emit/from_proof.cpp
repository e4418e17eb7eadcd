// A formula that the prover has found and the checker has passed.
#include <fmt/format.h>

#include "discover/prover.hpp"
#include "emit/bounds.hpp"
#include "emit/proof_text.hpp"
#include "present/statement.hpp"

namespace whowins::emit {
namespace {

/// The game alone, without the large limits that make no difference to play, since a formula
/// for all numbers is simpler than one for those below a million.
rules::Rules game_of(const Model& model) {
  rules::Rules rules = model.written;
  const auto is_large = [](const Expr& end) {
    return end && !(rules::is_number(end) && end->value < 64);
  };
  const rules::Substitution defaults = defaults_of(rules);
  rules.change_expressions([&](const Expr& expr) { return substitute(expr, defaults); });
  rules.problem = nullptr;
  rules.start.reset();
  rules.definitions.clear();
  std::set<Slot> used;
  rules::Rules play = rules;
  play.coordinates.clear();
  for (const Expr& expr : play.expressions()) used.merge(free_names(expr));
  for (std::size_t i = 0; i < rules.named_coordinates(); ++i) {
    Expr& end = rules.coordinates[i].highest;
    if (is_large(end) && !model.passed_ends.contains({i, true}) && !mentions_any(end, used))
      end = nullptr;
  }
  for (const Expr& expr : rules.expressions()) used.merge(free_names(expr));
  for (auto name = rules.parameters.rbegin(); name != rules.parameters.rend(); ++name) {
    name->change_limits([&](const Expr& expr) { return substitute(expr, defaults); });
    name->default_value = nullptr;
    if (is_large(name->highest) && !mentions_any(name->highest, used)) name->highest = nullptr;
    if (!used.contains(name->slot)) continue;
    for (const Expr& limit : name->limits()) used.merge(free_names(limit));
  }
  std::erase_if(rules.parameters,
                [&](const Declaration& name) { return !used.contains(name.slot); });
  return rules;
}

std::string by_formulas(const check::LinearSolution& solution, const Task& task,
                        check::Subject& subject, Writer& writer, MethodText& method) {
  const check::Formulas formulas(subject, solution, task.budget);
  const bool wants_grundy = task.goal.kind == Goal::Kind::grundy;
  if (formulas.grundy && wants_grundy) {
    method.largest_grundy = writer.scope.facts.range(formulas.grundy).magnitude();
    return "return " + writer.value(formulas.grundy) + ";\n";
  }
  if (formulas.grundy)
    return "return " + writer.operand(formulas.grundy) + " == 0 ? Outcome::lose : Outcome::win;\n";
  std::string text;
  for (std::size_t i = 0; i < formulas.cases.size(); ++i) {
    for (const Expr& condition : formulas.cases[i]) {
      text += fmt::format("if ({}) return {};\n", writer.condition(condition),
                          task.goal.ended(solution.cases[i].outcome));
    }
  }
  return text + "return " +
         task.goal.ended(solution.has_layers() ? Outcome::draw : solution.otherwise) + ";\n";
}

MethodText text_of(const proof::Proof& proof, const Task& task, Writer& writer) {
  const Model& model = task.model;
  check::Subject& subject = proof.subject();
  const check::Solution& solution = proof.checked().certificate().solution;
  writer.stand_at_position(
      model.at_position(writer.scope.facts, asked_bounds(model, writer.scope.facts)));
  MethodText text;
  std::string body;
  if (const auto* linear = std::get_if<check::LinearSolution>(&solution)) {
    body = by_formulas(*linear, task, subject, writer, text);
  } else {
    text = proof_support(subject, solution, task);
    std::vector<std::string> state;
    for (const Declaration& name : subject.over_states().coordinates)
      state.push_back(writer.name(name.slot));
    body = answer_from_proof(proof.value(), state, task.goal);
  }
  text.code = fmt::format("inline Value value_of({}) {{\n{}}}\n", writer.parameters(body), body);
  return text;
}

}  // namespace

std::optional<Method> proof_method(const Task& task, int effort) {
  const Model& model = task.model;
  const bool is_grundy = task.goal.kind == Goal::Kind::grundy;
  if (task.goal.is_whole_sum || (!is_grundy && task.goal.kind != Goal::Kind::outcome))
    return std::nullopt;
  Facts input = model.about_input(task.budget);
  const auto is_a_word = [](const Shape& shape) { return shape.numbers.fits(64); };
  if (!std::ranges::all_of(asked_bounds(model, input), is_a_word)) return std::nullopt;
  if (model.written.has_list_coordinates()) return list_proof_method(task, effort);
  const rules::Rules game = game_of(model);
  const auto is_plain = [&](const Declaration& name) {
    return !name.is_list() && input.range(name_of(name)).fits(64);
  };
  if (!std::ranges::all_of(game.parameters, is_plain)) return std::nullopt;
  try {
    Budget budget = effort == discover::most_effort
                        ? task.budget.open_ended(3 * Budget::steps_in_a_second)
                        : task.budget.with_steps(Budget::steps_in_a_second / 4);
    const std::shared_ptr<proof::Proof> proof = discover::require_proof(
        std::make_shared<discover::Study>(game, rules::Arguments{}, budget),
        is_grundy ? check::Value::grundy : check::Value::outcome, budget, effort);
    const double for_a_query = proof->method() != "automaton"           ? 30
                               : proof->value() == check::Value::grundy ? 3000
                                                                        : 500;
    return Method{"proof",
                  "a proof.\n" + present::statement_of(proof->checked(), task.budget),
                  [=](const Scenario& scenario) {
                    return Estimate{for_a_query * scenario.cases * scenario.queries, 0};
                  },
                  [=](Writer& writer) { return text_of(*proof, task, writer); },
                  false,
                  "",
                  proof};
  } catch (const Error&) {
    task.budget.check();
    return std::nullopt;
  }
}

}  // namespace whowins::emit
