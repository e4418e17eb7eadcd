// A formula for lists of every length, which the checker has passed.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "discover/list_prover.hpp"
#include "emit/bounds.hpp"
#include "emit/method.hpp"
#include "emit/proof_text.hpp"
#include "present/list_statement.hpp"

namespace whowins::emit {
namespace {

std::string over_heaps(const proof::ListProof& proof, const Task& task, Writer& writer) {
  const check::Reduced& reduced = proof.reduced();
  std::string state;
  for (const Declaration& name : reduced.plain()->rules().parameters)
    state += "proof::Int(" + writer.name(name.slot) + "), ";
  const bool is_misere = reduced.heaps()->is_misere;
  return fmt::format(
      "long long nim_sum = 0;\n{2}for (const auto heap : {0}) {{\n"
      "const long long heap_value = proof::grundy_of({{{1}proof::Int(heap)}});\n"
      "nim_sum ^= heap_value;\n{3}}}\nreturn {4};\n",
      writer.name(reduced.local().list().slot), state, is_misere ? "bool all_small = true;\n" : "",
      is_misere ? "all_small &= heap_value <= 1;\n" : "",
      task.goal.kind == Goal::Kind::grundy
          ? "nim_sum"
          : fmt::format("nim_sum == {} ? Outcome::lose : Outcome::win",
                        is_misere ? "all_small" : "0"));
}

/// Each variable of the plain state, over the list itself. It is empty for heaps.
std::vector<Expr> plain_state(const proof::ListProof& proof, const Task& task) {
  const check::Reduced& reduced = proof.reduced();
  if (!reduced.summary()) return {};
  const check::ListSummary& summary = *reduced.summary();
  const Expr item = rules::variable(task.model.spare_name);
  const auto total = [&](const Expr& term) {
    return check::over_items(Op::sum_over, term, item->slot, name_of(reduced.local().list()));
  };
  rules::Substitution meanings;
  for (std::size_t i = 0; i < summary.counts().size(); ++i) {
    meanings[summary.counts()[i]->slot] =
        total(substitute(summary.conditions()[i], {{reduced.local().names.each, item}}));
  }
  if (const Expr& sum = summary.sum()) {
    // Most folds have the sum only to show that play ends, and it may not fit in a word.
    const auto reads_it = [&](const Expr& formula) { return mentions(formula, sum->slot); };
    const proof::Labels labels(*reduced.plain(), proof.checked().plain(), task.budget);
    const bool is_read =
        proof.plain() != nullptr || std::ranges::any_of(labels.formulas()->labelling(), reads_it);
    meanings[sum->slot] = is_read ? total(item) : rules::number(0);
  }
  std::vector<Expr> state = reduced.state();
  for (Expr& expr : state) expr = substitute(expr, meanings);
  return state;
}

Facts at_an_asked_position(const Model& model, Facts input) {
  const std::vector<Shape> bounds = asked_bounds(model, input);
  return model.at_position(std::move(input), bounds);
}

/// Whether the proof's length is that of every list that the problem asks about.
bool covers_the_start(const check::Reduced& reduced, const Model& model, Facts input) {
  const std::optional<Slot> length = reduced.subject().length_slot();
  if (!length) return true;
  if (model.names_positions() || !model.rules.start || model.starts_as_sum()) return false;
  const Expr& list = model.rules.start->parts[0][reduced.local().coordinate];
  return input.proves(op_of(Op::equal, {length_of(list), rules::variable(*length)}));
}

}  // namespace

std::optional<Method> list_proof_method(const Task& task, int effort) {
  const Model& model = task.model;
  const bool is_grundy = task.goal.kind == Goal::Kind::grundy;
  Facts input = model.about_input(task.budget);
  rules::Arguments defaults;
  for (const auto& [slot, value] : defaults_of(model.written)) {
    if (!rules::is_constant(value) && value->op != Op::list) return std::nullopt;
    defaults[model.written.variable_names[slot]] =
        pack_argument(rules::Evaluator(model.written, task.budget).datum(value));
  }
  Budget budget = effort == discover::most_effort
                      ? task.budget.open_ended(5 * Budget::steps_in_a_second)
                      : task.budget.with_steps(Budget::steps_in_a_second / 4);
  const auto proof =
      discover::prove_lists({model.written,
                             defaults,
                             is_grundy ? check::Value::grundy : check::Value::outcome,
                             {},
                             effort},
                            budget)
          .proof;
  task.budget.check();
  if (!proof || !covers_the_start(proof->reduced(), model, input)) return std::nullopt;
  const check::Reduced& reduced = proof->reduced();
  // A list that is read must not be taken for its default.
  if (!std::ranges::includes(defaults, reduced.subject().arguments())) return std::nullopt;
  const std::vector<Expr> state = plain_state(*proof, task);
  Facts asked = at_an_asked_position(model, input);
  const auto is_a_word = [&](const Expr& value) { return asked.range(value).fits(64); };
  const auto& parameters = reduced.subject().rules().parameters;
  if (!std::ranges::all_of(state, is_a_word) ||
      !std::ranges::all_of(parameters, is_a_word, [](const auto& name) { return name_of(name); })) {
    return std::nullopt;
  }
  const auto write = [=](Writer& writer) {
    writer.stand_at_position(at_an_asked_position(task.model, writer.scope.facts));
    const check::Certificate& plain = proof->checked().plain();
    MethodText text = proof_support(*proof->reduced().plain(), plain.solution, task);
    std::vector<std::string> values;
    values.reserve(state.size());
    for (const Expr& expr : state) values.push_back(writer.value(expr));
    const std::string body = !state.empty() ? answer_from_proof(plain.value(), values, task.goal)
                                            : over_heaps(*proof, task, writer);
    text.code = fmt::format("inline Value value_of({}) {{\n{}}}\n", writer.parameters(body), body);
    return text;
  };
  const Expr list = name_of(reduced.local().list());
  const double for_an_item = !reduced.heaps()                                   ? 5
                             : proof->checked().plain().method() == "automaton" ? 3000
                                                                                : 30;
  const double items = asked.range(length_of(list)).high.to_double();
  return Method{"proof", "a proof.\n" + present::statement_of(*proof, task.budget),
                [=](const Scenario& scenario) {
                  // One list for each case takes about as long as reading it, which is counted.
                  const double lists = scenario.cases * (scenario.queries - 1) + 1;
                  return Estimate{for_an_item * items * lists, 0};
                },
                write};
}

}  // namespace whowins::emit
