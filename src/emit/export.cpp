// Chooses the method: a proof if there is one, and else the search with the lowest estimate.
// Tested in tests/emit/.
#include "emit/export.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/error.hpp"
#include "discover/task.hpp"
#include "emit/program.hpp"
#include "rules/print.hpp"

namespace whowins::emit {
namespace {

constexpr double allowed_nanoseconds = 2e9;
constexpr double allowed_bytes = 230e6;  // Of 256 MB, leaving room for the input.
constexpr std::size_t longest_program = 65'535;

std::vector<Goal> goals_of(const Model& model) {
  const auto prints = [&](Op op) {
    return model.prints([&](const rules::Node& node) { return node.op == op; });
  };
  const bool has_sums = model.starts_as_sum() || model.rules.has_splits();
  if (model.rules.has_scores()) return {{Goal::Kind::score, has_sums}};
  if (prints(Op::turns) && prints(Op::grundy))
    return {{Goal::Kind::turns, has_sums}, {Goal::Kind::grundy}};
  if (prints(Op::turns)) return {{Goal::Kind::turns, has_sums}};
  if (prints(Op::grundy) || (has_sums && !model.rules.misere)) return {{Goal::Kind::grundy}};
  return {{Goal::Kind::outcome, has_sums}};
}

/// How far beyond the limits it is; at most 1 if it fits.
double strain_of(const Estimate& estimate) {
  return std::max(estimate.nanoseconds / allowed_nanoseconds, estimate.bytes / allowed_bytes);
}

std::string in_words(const Estimate& estimate) {
  const auto rounded = [](double value, double least) {
    if (!(value < 1e100)) return std::string("over 1e+100");
    return value < 10    ? fmt::format("{:.1g}", std::max(value, least))
           : value < 1e4 ? fmt::format("{:.0f}", value)
                         : fmt::format("{:.0e}", value);
  };
  return fmt::format("{} s and {} MB", rounded(estimate.nanoseconds / 1e9, 0.01),
                     rounded(estimate.bytes / 1e6, 1));
}

/// The searches for all the goals of one model.
struct Plan {
  std::unique_ptr<Model> model;
  std::vector<Search> searches{};
  Estimate estimate{};

  [[nodiscard]] bool fits() const { return strain_of(estimate) <= 1; }
};

class Planner {
 public:
  Planner(const rules::Rules& rules, const Request& request, bool shares_parameters, Budget& budget)
      : rules_(rules),
        request_(request),
        budget_(budget),
        may_prove_(!shares_parameters),
        plan_{model_of(rules, shares_parameters, budget)},
        scenarios_(scenarios_of(*plan_.model, budget)) {
    for (Scenario& scenario : scenarios_) {
      statements_.push_back(cost_of_statements(*plan_.model, *rules.problem, scenario));
    }
  }

  Plan run() {
    for (const Goal& goal : goals_of(*plan_.model)) {
      const auto [method, estimate] = best_for({*plan_.model, goal, budget_});
      plan_.searches.push_back({goal, method});
      plan_.estimate = {plan_.estimate.nanoseconds + estimate.nanoseconds,
                        plan_.estimate.bytes + estimate.bytes};
    }
    return std::move(plan_);
  }

 private:
  Estimate estimate_of(const Method& method) const {
    Estimate worst;
    for (std::size_t i = 0; i < scenarios_.size(); ++i) {
      const Estimate own = method.estimate(scenarios_[i]);
      // An infinite count of something that costs nothing is no estimate.
      if (std::isnan(own.nanoseconds + own.bytes + statements_[i])) return {HUGE_VAL, HUGE_VAL};
      worst = {std::max(worst.nanoseconds, own.nanoseconds + statements_[i]),
               std::max(worst.bytes, own.bytes)};
    }
    return worst;
  }

  std::pair<Method, Estimate> best_for(const Task& task) {
    std::vector<Method> methods = table_methods(task);
    for (const auto& more : {line_methods(task), reach_methods(task)})
      methods.insert(methods.end(), more.begin(), more.end());
    if (request_.choice > 0) return {methods[request_.choice % methods.size()], {}};
    std::optional<std::pair<Method, Estimate>> best;
    // The plainer methods come first, and a later one must be clearly better.
    constexpr double quick_enough = 0.1;
    const auto rank = [](const Estimate& estimate) {
      return strain_of(estimate) <= 1 ? estimate.nanoseconds / allowed_nanoseconds / 2
                                      : 2 * strain_of(estimate);
    };
    for (const Method& method : methods) {
      if (best && rank(best->second) < quick_enough) break;
      const Estimate estimate = estimate_of(method);
      if (!best || 2 * rank(estimate) < rank(best->second)) best = {method, estimate};
    }
    const bool fits = strain_of(best->second) <= 1;
    if (const auto proof = may_prove_ ? proof_method(task, rules_, fits ? 0 : discover::most_effort)
                                      : std::nullopt) {
      const Estimate estimate = estimate_of(*proof);
      if (strain_of(estimate) <= 1 || !fits) return {*proof, estimate};
    }
    // Beyond the limits, only the search that holds no more than it reaches is of any use.
    return fits || !request_.small ? *best : std::pair(methods.back(), best->second);
  }

  const rules::Rules& rules_;
  const Request& request_;
  Budget& budget_;
  bool may_prove_;
  Plan plan_;
  std::vector<Scenario> scenarios_;
  std::vector<double> statements_;
};

}  // namespace

std::string export_problem(const rules::Rules& rules, const Request& request, Budget& budget) {
  const auto too_long = [] {
    return over_limit("cannot export: the program would be longer than 64 KB");
  };
  if (rules.terms() > static_cast<std::int64_t>(longest_program) / 4) throw too_long();
  Plan plan = Planner(rules, request, false, budget).run();
  const bool could_share = !rules.problem->each_case.empty() && !plan.model->is_one_game();
  if (could_share &&
      (request.choice > 0 ? request.choice % 2 == 0 : strain_of(plan.estimate) > 0.25)) {
    Plan shared = Planner(rules, request, true, budget).run();
    if (shared.fits() && strain_of(shared.estimate) <= strain_of(plan.estimate))
      plan = std::move(shared);
  }
  constexpr std::string_view advice = "--small writes a search all the same, for small inputs";
  if (!plan.fits() && !request.small) {
    throw over_limit(
        "cannot export: no method reaches the limits of this problem in 2 s and 256 MB\n"
        "the best, {}, would take about {}\n{}",
        plan.searches[0].method.name, in_words(plan.estimate), advice);
  }
  const std::string remark =
      plan.fits() ? "At the limits it should take about " + in_words(plan.estimate) + "."
                  : "It is for small inputs only: it cannot reach the limits.";
  const Program program = program_of(*plan.model, rules, plan.searches, remark, budget);
  if (program.too_wide && !request.small) {
    throw over_limit("cannot export: {} may not fit in 128 bits\n{}, and stops if that happens",
                     rules::to_text(program.too_wide, plan.model->rules), advice);
  }
  if (program.text.size() > longest_program) throw too_long();
  return program.text;
}

}  // namespace whowins::emit
