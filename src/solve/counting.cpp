// Tested in tests/count/table_test.cpp.
#include "solve/counting.hpp"

#include "core/error.hpp"
#include "rules/features.hpp"
#include "rules/parser.hpp"
#include "solve/words.hpp"

namespace whowins::solve {
namespace {

/// One with every number symbolic is the likeliest where some are large, so it is tried briefly.
std::shared_ptr<proof::Proof> proof_for_all_sheets(Solver& solver,
                                                   const discover::SharedStudy& study,
                                                   Budget& budget) {
  rules::Arguments lists = study->arguments();
  const auto is_number = [&](const auto& given) {
    return !find_declaration(solver.unbound().parameters, given.first)->is_list();
  };
  if (std::erase_if(lists, is_number) > 0) {
    try {
      return solver.require_proof(solver.study(lists, budget), check::Value::outcome, budget, 0);
    } catch (const Error&) {
      budget.check();
    }
  }
  return solver.require_proof(study, check::Value::outcome, budget);
}

}  // namespace

bool Shortcut::take(Budget& budget, FunctionRef<void(Budget&)> work) {
  constexpr std::int64_t steps_for_a_visit = 50;
  constexpr std::int64_t few_cells = 50'000;
  const bool is_bound_to = engine_ == Engine::formula || cells_ > most_cells_to_visit;
  if (engine_ == Engine::reference || !obstacle_.empty() || (!is_bound_to && cells_ < few_cells)) {
    return false;
  }
  try {
    Budget own =
        (is_bound_to ? budget : budget.with_steps(cells_.word() * steps_for_a_visit)).open_ended();
    work(own);
    return true;
  } catch (const OutOfSteps&) {
    obstacle_ = "\nA quicker count was not finished; --time allows more.";
  } catch (const Error& error) {
    obstacle_ = std::string("\n") + error.what();
  }
  budget.check();
  return false;
}

Filter::Filter(const Ranges& ranges, const TableOptions& request, rules::Rules& rules,
               Budget& budget) {
  const auto read = [&](const std::optional<std::string>& text, const std::string& origin) {
    return text ? rules::parse_expression(*text, origin, rules, budget) : nullptr;
  };
  ties = read(ranges.ties, "ranges");
  where = read(request.where, "--where");
  total = read(request.total, "--total");
}

count::Region cells_of(const rules::Rules& rules, const Ranges& ranges,
                       const search::Window& window, const Filter& filter, Budget& budget,
                       const std::vector<rules::Expr>& assumptions) {
  if (const auto feature =
          unread_feature(rules, {.list_values = true, .scores = true, .repeated_parts = true})) {
    throw over_limit("There is no quicker count, as {}.", *feature);
  }
  std::vector<rules::Clause> clauses;
  const auto require = [&](const rules::Expr& condition) {
    if (condition) clauses.push_back({rules::Clause::Kind::condition, 0, condition});
  };
  const auto add = [&](const rules::Declaration& name, const rules::Expr& first,
                       const rules::Expr& last) {
    clauses.push_back(count::loop_over(name.slot, first, last));
    require(count::lies_in(name, rules::variable(name.slot)));
  };
  for (const rules::Declaration& parameter : rules.parameters) {
    const auto axis = std::ranges::find(ranges.axes, parameter.name, &Axis::name);
    if (axis != ranges.axes.end()) {
      add(parameter, rules::number(axis->first), rules::number(axis->last));
    } else if (parameter.default_value) {
      add(parameter, parameter.default_value, parameter.default_value);
    } else {
      throw rules::needs_a_value(parameter);
    }
  }
  std::ranges::for_each(assumptions, require);
  for (std::size_t i = 0; i < rules.coordinates.size(); ++i)
    add(rules.coordinates[i], rules::number(window.lowest[i]), rules::number(window.highest[i]));
  require(filter.ties);
  require(filter.where);
  return {clauses, budget};
}

count::Asked about_cells(const proof::Proof& proof, const rules::Rules& rules) {
  std::vector<rules::Expr> position;
  position.reserve(rules.coordinates.size());
  for (const rules::Declaration& name : rules.coordinates)
    position.push_back(rules::variable(name.slot));
  return count::Asked::about(proof, rules, position);
}

Integer add_up_all_sheets(Solver& solver, const Ranges& ranges, const TableOptions& request,
                          Budget& budget) {
  const discover::SharedStudy study = solver.study(ranges.fixed, budget);
  rules::Rules rules = study->rules();
  const Filter filter(ranges, request, rules, budget);
  const count::Region cells =
      cells_of(rules, ranges, ranges.window, filter, budget, study->assumptions());
  const rules::Expr weight = filter.total ? filter.total : rules::number(1);
  if (!request.only) return count::total(cells, weight);
  const std::shared_ptr<proof::Proof> proof = proof_for_all_sheets(solver, study, budget);
  return count::total(cells, weight, about_cells(*proof, rules), *request.only);
}

}  // namespace whowins::solve
