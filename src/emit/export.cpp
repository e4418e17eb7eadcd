// Chooses the method: a proof if there is one, and else the search with the lowest estimate.
// Tested in tests/emit/.
#include "emit/export.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "core/error.hpp"
#include "discover/task.hpp"
#include "emit/counted_sums.hpp"
#include "emit/from_guess.hpp"
#include "emit/heap_parts.hpp"
#include "emit/program.hpp"
#include "present/export.hpp"
#include "rules/print.hpp"
#include "stress/inputs.hpp"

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

bool is_quick(const Estimate& estimate) {
  return strain_of(estimate) <= 1 && estimate.nanoseconds < allowed_nanoseconds / 8;
}

/// The plainer methods come first, so a later one must save half, or fit where they do not.
bool is_clearly_better(const Estimate& later, const Estimate& earlier) {
  if (strain_of(earlier) > 1) return strain_of(later) < strain_of(earlier);
  return strain_of(later) <= 1 && 2 * later.nanoseconds < earlier.nanoseconds;
}

std::string in_words(const Estimate& estimate) {
  if (strain_of(estimate) > 1e8) return "many years";
  const auto rounded = [](double value, double least) {
    return value < 10    ? fmt::format("{:.1g}", std::max(value, least))
           : value < 1e4 ? fmt::format("{:.0f}", value)
                         : fmt::format("{:.0e}", value);
  };
  return fmt::format("about {} s and {} MB", rounded(estimate.nanoseconds / 1e9, 0.01),
                     rounded(estimate.bytes / 1e6, 1));
}

/// It shows which limit is to blame, or is missing.
std::string reach_in_words(const Model& model) {
  const auto text = [](const Range& range) {
    const auto end = [](const Integer& own) {
      return Range{own, own}.fits(64) ? own.to_string() : "";
    };
    return end(range.low) + ".." + end(range.high);
  };
  std::vector<std::string> names;
  for (std::size_t i = 0; i < model.rules.named_coordinates(); ++i) {
    std::string& name = names.emplace_back(model.rules.coordinates[i].name);
    for (const Range& length : model.reached[i].lengths) name += "[" + text(length) + "]";
    name += " in " + text(model.reached[i].numbers);
  }
  return fmt::format("{}", fmt::join(names, ", "));
}

/// The searches for all the goals of one model.
struct Plan {
  std::shared_ptr<const Model> model;
  std::vector<Search> searches{};
  Estimate estimate{};
  /// The model's rules, where they are not the user's.
  std::shared_ptr<const rules::Rules> rewritten{};

  [[nodiscard]] bool fits() const { return strain_of(estimate) <= 1; }
};

std::string remark_on(const Plan& plan) {
  if (!plan.model->counted.empty()) {
    return "Method: sums counted digit by digit, from a proof.\n// By trials on large inputs, it "
           "should take " +
           in_words(plan.estimate) + ".";
  }
  std::string text = plan.fits() ? "At the limits it should take " + in_words(plan.estimate) + "."
                                 : "It is for small inputs only: it cannot reach the limits.";
  const Method& method = plan.searches[0].method;
  if (plan.fits() && method.is_by_trial)
    text += "\n// That is from trials on large inputs, and a worse one may exist.";
  return method.caveat.empty() ? text : text + "\n// " + method.caveat;
}

class Planner {
 public:
  Planner(std::shared_ptr<const Model> model, Budget& budget)
      : budget_(budget),
        model_(std::move(model)),
        scenarios_(scenarios_of(*model_, budget)),
        goals_(goals_of(*model_)) {
    for (Scenario& scenario : scenarios_) {
      statements_.push_back(cost_of_statements(*model_, scenario));
    }
  }

  [[nodiscard]] Plan by_search(const Request& request, bool may_try) const {
    Plan plan{model_};
    for (const Goal& goal : goals_) {
      const auto [method, estimate] = best_for({*model_, goal, budget_}, request, may_try);
      plan.searches.push_back({goal, method});
      plan.estimate = {plan.estimate.nanoseconds + estimate.nanoseconds,
                       plan.estimate.bytes + estimate.bytes};
    }
    return plan;
  }

  [[nodiscard]] std::optional<Plan> by_proof(int effort) const {
    const std::optional<Method> proof = proof_method({*model_, goals_[0], budget_}, effort);
    if (!proof) return std::nullopt;
    return Plan{model_, {{goals_[0], *proof}}, estimate_of(*proof)};
  }

 private:
  [[nodiscard]] Estimate estimate_of(const Method& method) const {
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

  [[nodiscard]] std::pair<Method, Estimate> best_for(const Task& task, const Request& request,
                                                     bool may_try) const {
    std::vector<Method> methods = table_methods(task);
    for (const auto& more : {line_methods(task), backward_methods(task), reach_methods(task)}) {
      methods.insert(methods.end(), more.begin(), more.end());
    }
    if (request.choice > 0) return {methods[(request.choice - 1) % methods.size()], {}};
    std::optional<std::pair<Method, Estimate>> best;
    for (const Method& method : methods) {
      if (best && is_quick(best->second)) break;
      if (method.is_by_trial && !may_try) continue;
      const Estimate estimate = estimate_of(method);
      if (!best || is_clearly_better(estimate, best->second)) best = {method, estimate};
    }
    // Beyond the limits, only the search that holds no more than it reaches is of any use.
    if (strain_of(best->second) > 1 && request.small) best->first = methods.back();
    return *best;
  }

  Budget& budget_;
  std::shared_ptr<const Model> model_;
  std::vector<Scenario> scenarios_;
  std::vector<Goal> goals_;
  std::vector<double> statements_;
};

/// In place of a plan by a proof that fails only by the length of the sums in the output. It has no
/// search if those ask all the questions.
std::optional<Plan> with_sums_counted(const std::optional<Plan>& slow, Budget& budget) {
  if (!slow || slow->fits() || !slow->searches[0].method.proof) return std::nullopt;
  const std::shared_ptr<Model> model = model_of(slow->model->written, Layout::as_written, budget);
  const double for_a_case = count_sums(*model, *slow->searches[0].method.proof, budget);
  if (model->counted.empty()) return std::nullopt;
  std::optional<Plan> plan = Plan{model};
  if (model->prints([](const rules::Node& node) { return is_result(node.op); }))
    plan = Planner(model, budget).by_proof(discover::most_effort);
  if (!plan) return std::nullopt;
  double most = 0;
  for (Scenario& scenario : scenarios_of(*model, budget))
    most = std::max(most, cost_of_statements(*model, scenario) + scenario.cases * for_a_case);
  plan->estimate.nanoseconds += most;
  return plan->fits() ? plan : std::nullopt;
}

Plan best_plan(const rules::Rules& rules, const Request& request, Budget& budget) {
  if (std::optional<rules::Rules> heaps = with_heaps_as_parts(rules, budget)) {
    const auto rewritten = std::make_shared<const rules::Rules>(std::move(*heaps));
    Plan plan = best_plan(*rewritten, request, budget);
    plan.rewritten = rewritten;
    if (plan.fits()) return plan;
  }
  const Planner planner(model_of(rules, Layout::as_written, budget), budget);
  Plan plan = planner.by_search(request, false);
  const bool is_chosen = request.choice > 0;
  const auto weigh = [&](const Plan& other) {
    if (is_chosen || is_clearly_better(other.estimate, plan.estimate)) plan = other;
  };
  std::optional<Planner> by_numbers;
  if (auto model = model_of(rules, Layout::lists_as_numbers, budget);
      model && request.choice % 4 != 1)
    weigh(by_numbers.emplace(std::move(model), budget).by_search(request, false));
  if (!rules.problem->each_case.empty() && !plan.model->is_one_game() &&
      (is_chosen ? request.choice % 3 == 0 : !is_quick(plan.estimate))) {
    const Plan shared = Planner(model_of(rules, Layout::shared_parameters, budget), budget)
                            .by_search(request, false);
    if (is_chosen || shared.fits()) weigh(shared);
  }
  if (is_chosen) return plan;
  // From the cheapest to find out to the dearest.
  std::optional<Plan> proved = planner.by_proof(0);
  if (proved && proved->fits()) return *proved;
  if (auto counted = plan.fits() ? std::nullopt : with_sums_counted(proved, budget))
    return *counted;
  if (!plan.fits() && by_numbers) weigh(by_numbers->by_search(request, true));
  if (!plan.fits()) weigh(planner.by_search(request, true));
  if (plan.fits()) return plan;
  if (proved) return *proved;
  proved = planner.by_proof(discover::most_effort);
  return with_sums_counted(proved, budget).value_or(proved.value_or(plan));
}

}  // namespace

std::optional<std::string> export_guess(const rules::Rules& rules, const Budget::Notice& on_guess,
                                        Budget& budget) try {
  const std::optional<Guessed> found = guessed(rules, budget);
  if (!found) return std::nullopt;
  const auto model = model_of(found->rules, Layout::as_written, budget);
  for (Scenario& scenario : scenarios_of(*model, budget)) {
    // Where a file omits the limit on all the cases together, no program could read them all.
    double items = 1;
    for (const rules::Declaration& name : model->rules.parameters) {
      if (model->per_case.contains(name.slot))
        items += scenario.input.shape(name_of(name)).weight();
    }
    scenario.cases = std::clamp(stress::InputMaker::most_items / items, 1.0, scenario.cases);
    if (!(cost_of_statements(*model, scenario) <= allowed_nanoseconds)) return std::nullopt;
  }
  const std::string tried = "it is right for " + found->guess.region;
  Program program = program_of(*model, {},
                               fmt::format("Method: a guess, which is NOT PROVED.\n{}// So far {}.",
                                           present::as_comment(found->guess.statement), tried),
                               budget);
  if (program.too_wide || program.text.size() > longest_program) return std::nullopt;
  if (on_guess) on_guess("the formula is a guess, and is not proved: " + tried);
  return std::move(program.text);
} catch (const OutOfTime&) {
  return std::nullopt;
}

std::string export_problem(const rules::Rules& rules, const Request& request, Budget& budget) {
  const auto too_long = [] {
    return over_limit("cannot export: the program would be longer than 64 KB");
  };
  if (rules.terms() > static_cast<std::int64_t>(longest_program) / 4) throw too_long();
  const Plan plan = best_plan(rules, request, budget);
  constexpr std::string_view advice = "--small writes a search all the same, for small inputs";
  std::optional<std::string> guess;
  // A search that only trials speak for may be far slower on an input that they missed.
  const auto is_by_trial = [](const Search& search) { return search.method.is_by_trial; };
  const bool is_sure = plan.fits() && std::ranges::none_of(plan.searches, is_by_trial);
  if (request.guess ? !is_sure : !plan.fits() && !request.small)
    guess = export_guess(rules, request.guess ? request.on_guess : nullptr, budget);
  if (guess && request.guess) return *guess;
  if (!plan.fits() && !request.small) {
    const std::string of_guessing = guess           ? fmt::format("{}\n", advice_to_guess)
                                    : request.guess ? "no formula was found\n"
                                                    : "";
    throw over_limit(
        "cannot export: no method reaches the limits of this problem in 2 s and 256 MB\n"
        "the best, {}, would take {}\nplay may reach {}\n{}{}",
        plan.searches[0].method.name, in_words(plan.estimate), reach_in_words(*plan.model),
        of_guessing, advice);
  }
  const std::string remark = remark_on(plan);
  const Program program = program_of(*plan.model, plan.searches, remark, budget);
  if (program.too_wide && !request.small) {
    throw over_limit("cannot export: {} may not fit in 128 bits\n{}, and stops if that happens",
                     rules::to_text(program.too_wide, plan.model->rules), advice);
  }
  if (program.text.size() > longest_program) throw too_long();
  return program.text;
}

}  // namespace whowins::emit
