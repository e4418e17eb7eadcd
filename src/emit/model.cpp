#include "emit/model.hpp"

#include <utility>

#include "emit/bounds.hpp"
#include "emit/flat_rows.hpp"
#include "emit/range_tests.hpp"
#include "emit/rewrite.hpp"
#include "emit/views.hpp"

namespace whowins::emit {
namespace {

using rules::Field;
using rules::MoveRule;

void change_statements(Model& model, FunctionRef<Expr(const Expr&)> change) {
  if (model.rules.start) model.rules.start->change_expressions(change);
  for (auto* fields : {&model.problem.header, &model.problem.each_case}) {
    for (Field& field : *fields) field.declared.change_limits(change);
  }
  for (Declaration& parameter : model.rules.parameters) parameter.change_limits(change);
  for (rules::Promise& promise : model.problem.promises) {
    promise.condition = change(promise.condition);
  }
  for (rules::Output& output : model.problem.outputs) {
    for (Clause& clause : output.clauses) clause.expr = change(clause.expr);
    for (Expr& value : output.values) value = change(value);
  }
}

/// Leaves as parameters just what is read.
void gather_input(Model& model) {
  rules::Rules& rules = model.rules;
  rules::Substitution renamed;
  rules::Substitution defaults = defaults_of(rules);
  for (auto* fields : {&model.problem.header, &model.problem.each_case}) {
    for (Field& field : *fields) {
      Declaration& declared = field.declared;
      if (field.role == Field::Role::coordinate) {
        const Slot old = std::exchange(declared.slot, model.new_name("given_" + declared.name));
        renamed[old] = name_of(declared);
        declared.is_sorted = false;
        if (model.problem.case_count == old) model.problem.case_count = declared.slot;
      }
      if (field.role == Field::Role::skipped) continue;
      if (field.role != Field::Role::parameter) rules.parameters.push_back(declared);
      if (fields == &model.problem.each_case || model.problem.each_case.empty()) {
        model.per_case.insert(declared.slot);
      }
    }
  }
  std::erase_if(rules.parameters, [&](const auto& name) { return defaults.contains(name.slot); });
  for (Declaration& parameter : rules.parameters) parameter.default_value = nullptr;
  rules.change_expressions([&](const Expr& expr) { return substitute(expr, defaults); });
  renamed.merge(defaults);
  change_statements(model, [&](const Expr& expr) { return substitute(expr, renamed); });
}

/// Calls `change` on the coordinates of each position that the statements name.
void change_queries(Model& model, FunctionRef<void(std::vector<Expr>&)> change) {
  const auto in = [&](const auto& self, const Expr& expr) -> Expr {
    Expr mapped = map_children(expr, [&](const Expr& child) { return self(self, child); });
    if (!is_result(mapped->op) || mapped->operands.empty()) return mapped;
    rules::Node node = *mapped;
    change(node.operands);
    return make(std::move(node));
  };
  change_statements(model, [&](const Expr& expr) { return in(in, expr); });
  if (!model.rules.start) return;
  for (std::vector<Expr>& part : model.rules.start->parts) change(part);
}

void sort_target(const rules::Rules& rules, std::vector<Expr>& target) {
  for (std::size_t i = 0; i < rules.named_coordinates(); ++i) {
    if (!rules.coordinates[i].is_sorted) continue;
    Expr source = target[i];
    while (source->op == Op::remove || source->op == Op::without || source->op == Op::slice) {
      source = source->operands[0];
    }
    if (!is_name(source, rules.coordinates[i].slot)) {
      target[i] = op_of(Op::sorted, {target[i]}, target[i]->type);
    }
  }
}

void make_coordinates_of_parameters(Model& model) {
  rules::Rules& rules = model.rules;
  const std::vector<Expr> game = rules.expressions();
  std::vector<Declaration> added;
  std::vector<Expr> given;
  std::vector<Expr> kept;
  rules::Substitution renamed;
  for (const Declaration& parameter : std::vector(rules.parameters)) {
    const auto uses_it = [&](const Expr& expr) { return mentions(expr, parameter.slot); };
    if (parameter.is_list() || !model.per_case.contains(parameter.slot) ||
        std::ranges::none_of(game, uses_it)) {
      continue;
    }
    Declaration& coordinate = added.emplace_back(parameter);
    coordinate.slot = model.new_name(parameter.name);
    rules.variable_names[parameter.slot] = "given_" + parameter.name;
    given.push_back(name_of(parameter));
    kept.push_back(renamed[parameter.slot] = name_of(coordinate));
  }
  rules.coordinates.insert(rules.coordinates.begin(), added.begin(), added.end());
  rules.change_expressions([&](const Expr& expr) { return substitute(expr, renamed); });
  for (MoveRule& move : rules.moves) {
    for (std::vector<Expr>& part : move.parts) part.insert(part.begin(), kept.begin(), kept.end());
  }
  change_queries(model, [&](std::vector<Expr>& position) {
    position.insert(position.begin(), given.begin(), given.end());
  });
}

/// An end that no move can pass need not differ between cases, which can then share a search.
void widen_idle_ends(Model& model, Budget& budget) {
  tested_moves(model, budget);
  const std::vector<Declaration> before = model.rules.coordinates;
  for (std::size_t i = 0; i < model.rules.named_coordinates(); ++i) {
    Declaration& coordinate = model.rules.coordinates[i];
    for (const bool is_high : {false, true}) {
      Expr& end = is_high ? coordinate.highest : coordinate.lowest;
      if (!end || coordinate.is_list() || model.passed_ends.contains({i, is_high})) continue;
      const Range& range = model.closed[i].numbers;
      if (mentions_any(end, model.per_case)) end = rules::number(is_high ? range.high : range.low);
    }
  }
  if (!model.is_one_game()) model.rules.coordinates = before;
}

std::unique_ptr<Model> with_lists_as_numbers(const Model& written, Budget& budget) {
  std::unique_ptr<Model> made;
  for (std::size_t i = 0; i < (made ? *made : written).rules.coordinates.size(); ++i) {
    for (const auto view : {with_stretch, with_mask}) {
      const Model& model = made ? *made : written;
      if (i >= model.rules.coordinates.size() || !model.rules.coordinates[i].is_list()) break;
      if (std::optional<Model> next = view(model, i, budget)) {
        made = std::make_unique<Model>(std::move(*next));
        made->closed = closed_bounds(*made, made->about_input(budget));
      }
    }
  }
  return made;
}

}  // namespace

bool Model::is_input(Slot slot) const {
  return std::ranges::find(rules.parameters, slot, &Declaration::slot) != rules.parameters.end();
}

bool Model::is_fixed(const Expr& expr) const {
  return std::ranges::all_of(free_names(expr), [&](Slot slot) { return is_input(slot); }) &&
         !any_node(expr, [](const rules::Node& node) { return is_result(node.op); });
}

bool Model::is_one_game() const {
  return std::ranges::none_of(rules.expressions(),
                              [&](const Expr& expr) { return mentions_any(expr, per_case); });
}

std::set<Slot> Model::coordinate_slots() const {
  std::set<Slot> slots;
  for (const Declaration& coordinate : rules.coordinates) slots.insert(coordinate.slot);
  return slots;
}

bool Model::prints(FunctionRef<bool(const rules::Node&)> test) const {
  const auto has_it = [&](const Expr& expr) { return any_node(expr, test); };
  return std::ranges::any_of(problem.outputs, [&](const rules::Output& output) {
    return std::ranges::any_of(output.values, has_it) ||
           std::ranges::any_of(output.clauses, has_it, &Clause::expr);
  });
}

bool Model::names_positions() const {
  return prints([](const auto& node) { return is_result(node.op) && !node.operands.empty(); });
}

bool Model::starts_as_sum() const {
  return rules.start &&
         (rules.start->is_split() || std::ranges::any_of(rules.start->clauses, is_loop));
}

Slot Model::new_name(std::string name) {
  rules.variable_names.push_back(std::move(name));
  return rules.variable_names.size() - 1;
}

Facts Model::about_input(Budget& budget) const {
  Facts facts(budget);
  for (const Declaration& parameter : rules.parameters) {
    Shape bounds = facts.shape(parameter);
    // Where the statement sets no limit, a judge's numbers are still words.
    const Range word = Range::of_bits(64);
    if (!parameter.lowest) bounds.numbers.low = std::max(bounds.numbers.low, word.low);
    if (!parameter.highest) bounds.numbers.high = std::min(bounds.numbers.high, word.high);
    facts.declare(parameter, bounds);
  }
  for (const rules::Promise& promise : problem.promises) facts.assume(promise.condition);
  for (const Cap& cap : caps_of(problem)) {
    if (cap.is_total && facts.range(cap.number).low >= 0)
      facts.assume(at_most(cap.number, cap.most));
  }
  facts.set_score(score);
  return facts;
}

Facts Model::at_position(Facts facts, const std::vector<Shape>& bounds) const {
  for (std::size_t i = 0; i < bounds.size(); ++i) facts.declare(rules.coordinates[i], bounds[i]);
  return facts;
}

Facts Model::in_play(Facts facts) const {
  for (const rules::Ending& ending : rules.endings) facts.assume(ending.condition, false);
  return facts;
}

rules::Substitution defaults_of(const rules::Rules& rules) {
  rules::Substitution defaults;
  for (const Declaration& name : rules.parameters) {
    const auto reads_it = [&](const Field& field) {
      return field.role == Field::Role::parameter && field.declared.slot == name.slot;
    };
    if (std::ranges::any_of(rules.problem->header, reads_it) ||
        std::ranges::any_of(rules.problem->each_case, reads_it)) {
      continue;
    }
    const Expr value = substitute(name.default_value, defaults);
    defaults[name.slot] = name.is_sorted ? op_of(Op::sorted, {value}, name.type()) : value;
  }
  return defaults;
}

std::vector<Cap> caps_of(const rules::Problem& problem) {
  std::vector<Cap> caps;
  for (const rules::Promise& promise : problem.promises) {
    for (const Expr& part : chain_of(Op::logical_and, promise.condition)) {
      if (part->op < Op::less || part->op > Op::greater_equal) continue;
      const bool is_below = part->op <= Op::less_equal;
      const Expr& number = part->operands[is_below ? 0 : 1];
      const bool is_total = number->op == Op::total;
      caps.push_back(
          {is_total ? number->operands[0] : number, part->operands[is_below ? 1 : 0], is_total});
    }
  }
  return caps;
}

std::unique_ptr<Model> model_of(const rules::Rules& written, Layout layout, Budget& budget) {
  auto made = std::make_unique<Model>(Model{written, written, *written.problem});
  Model& model = *made;
  rules::Rules& rules = model.rules;
  if (!model.prints([](const auto& node) { return is_result(node.op) && node.operands.empty(); })) {
    rules.start.reset();
  }
  model.spare_name = model.new_name("each");
  gather_input(model);
  change_queries(model, [&](std::vector<Expr>& position) {
    sort_target(rules, position);
    if (position.size() < rules.coordinates.size()) position.push_back(rules::number(1));
  });
  const auto simpler = [&](const Expr& expr) { return simplified(expr, model); };
  rules.change_expressions(simpler);
  change_statements(model, simpler);
  rules.moves = simplified(rules.moves);
  for (MoveRule& move : rules.moves) {
    for (std::vector<Expr>& part : move.parts) sort_target(rules, part);
  }
  if (layout == Layout::shared_parameters) make_coordinates_of_parameters(model);
  model.closed = closed_bounds(model, model.about_input(budget));
  for (const Declaration& coordinate : rules.coordinates) {
    std::ranges::copy(range_tests(model, coordinate, name_of(coordinate), {}),
                      std::back_inserter(model.position_tests));
  }
  if (model.has_many_cases()) widen_idle_ends(model, budget);
  model.closed = closed_bounds(model, model.about_input(budget));
  rules.moves = tested_moves(model, budget);
  if (layout == Layout::lists_as_numbers) made = with_lists_as_numbers(model, budget);
  if (!made) return nullptr;
  bound_play(*made, budget);
  skip_equal_items(*made);
  hoist_invariants(*made, budget);
  made->flat_rows = flat_rows_of(*made);
  return made;
}

}  // namespace whowins::emit
