// A plan over the finders, and the tests of a claim. Each is due for its next effort only once all
// have had a try at the one before, so an easy proof is never kept waiting by a method that does
// not fit. Tested in tests/proof/.

#include "discover/prover.hpp"

#include <utility>

#include <array>
#include <functional>
#include <list>

#include "core/error.hpp"
#include "discover/far_hunt.hpp"
#include "discover/first_terms.hpp"
#include "discover/guess.hpp"
#include "discover/hunt.hpp"
#include "discover/period_finder.hpp"
#include "discover/verify.hpp"
#include "present/statement.hpp"
#include "proof/audit.hpp"
#include "rules/print.hpp"

namespace whowins::discover {
namespace {

using check::LinearSolution;

/// Makes one attempt at each effort in turn.
class Efforts : public plan::Trial {
 public:
  Efforts(std::function<State(int effort)> attempt, int last_effort, bool waits,
          const Budget& budget)
      : attempt_(std::move(attempt)), last_effort_(last_effort), waits_(waits), budget_(budget) {}

  State advance() override {
    if (const State state = attempt_(effort_); state != State::paused) return state;
    if (effort_++ < last_effort_) return State::paused;
    throw plan::Declined(fmt::format("it settled nothing in {} steps", budget_.steps_spent()));
  }
  [[nodiscard]] plan::Forecast forecast() const override {
    const std::array<double, most_effort + 1> due{1e6, 2e8, waits_ ? 2e9 : 1e9};
    return {.least = std::max(due.at(effort_) - static_cast<double>(budget_.steps_spent()), 0.0)};
  }
  [[nodiscard]] Pauses pauses() const override { return Pauses::never; }

 private:
  std::function<State(int)> attempt_;
  int effort_ = 0;
  int last_effort_;
  bool waits_;
  const Budget& budget_;
};

class Prover {
 public:
  Prover(Task task, const Budget& budget)
      : task_(std::move(task)), subject_(*task_.subject), whole_(budget.open_ended()) {
    const std::optional<std::string> why = subject_.rules().why_no_grundy();
    if (task_.value == check::Value::grundy && why) {
      throw bad_input("there are no Grundy values: {}", *why);
    }
  }

  Report run(bool wants_words, int last_effort) {
    std::vector<plan::Method> methods;
    const auto add = [&](std::string_view name, const std::function<void()>& step,
                         bool waits = false) {
      std::string* const reach = &reaches_.emplace_back(name, "").second;
      methods.push_back({std::string(name), [=, this](Budget& own) {
                           const auto once = [=, this, &own](int effort) {
                             task_.reach = reach;
                             return attempt(step, effort, own);
                           };
                           return std::make_unique<Efforts>(once, last_effort, waits, own);
                         }});
    };
    if (task_.claim) add("small counterexamples", [&] { hunt_claim(); });
    for (const Finder& finder : finders()) {
      if (task_.numeration && !finder.finds_automata) continue;
      add(finder.name, [&] { try_finder(finder, wants_words); }, finder.waits_for_others);
    }
    if (task_.claim) add("far counterexamples", [&] { hunt_claim_far(); });
    if (!task_.claim && !task_.numeration && wants_words) {
      add("unproved formula", [&] { guess_unprovable(); });
      add("unproved period", [&] { guess_unprovable_period(); });
    }
    plan::Planner planner(std::move(methods), whole_);
    try {
      planner.run();
    } catch (const plan::Declined&) {
      report_.was_cut_short = false;
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::limit) throw;
      report_.was_cut_short = true;
    }
    report_.log = planner.log();
    if (report_.status == Status::unknown) {
      report_.statement = task_.claim ? "The claim could not be tested." : "No pattern was found.";
      report_.statement += what_was_tried();
    }
    if (report_.status == Status::unknown || report_.status == Status::checked) {
      report_.note = why_no_proof();
    }
    return std::move(report_);
  }

 private:
  plan::Trial::State attempt(const std::function<void()>& step, int effort, const Budget& budget) {
    using enum plan::Trial::State;
    const std::shared_ptr<proof::Proof> earlier = report_.proof;
    if (earlier && effort > 0) throw plan::Declined("it found no shorter statement");
    task_.effort = effort;
    budget_ = budget;
    try {
      step();
    } catch (const check::NotLinear& error) {
      decline(error.what());
    } catch (const plan::Declined& error) {
      decline(error.what());
    } catch (const proof::AuditFailed& error) {
      obstacle_ = fmt::format("A proof passed the checker, but {}. Please report this fault.",
                              error.what());
    } catch (const check::Rejected&) {
      return paused;
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::limit) throw;
      budget_.check();
    }
    if (report_.proof == earlier) return is_settled_ && !earlier ? done : paused;
    return is_settled_ || earlier ? done : partly_done;
  }

  [[noreturn]] void decline(const std::string& reason) {
    if (obstacle_.empty()) obstacle_ = reason;
    throw plan::Declined(reason.substr(0, reason.find('\n')));
  }

  void try_finder(const Finder& finder, bool wants_words) {
    // Any statement at all would be true of such a game.
    if (subject_.is_linear(budget_) && subject_.linear(budget_).domain.is_empty()) {
      throw bad_input("the declared ranges hold no position");
    }
    Finding finding = finder.find(task_, budget_);
    if (finding.counterexample) return refute(*finding.counterexample, "proof");
    if (!finding.solution) return;
    auto proof = finding.proof ? finding.proof
                               : certify(std::move(*finding.solution), task_.subject, budget_,
                                         finding.precision);
    if (task_.value == check::Value::grundy && proof->value() != check::Value::grundy) return;
    std::string statement = wants_words ? present::statement_of(proof->checked(), budget_) : "";
    // A long statement gives the other methods a brief chance to find a much shorter one.
    constexpr std::size_t short_statement = 80;
    is_settled_ =
        !wants_words || task_.claim || task_.effort > 0 || statement.size() <= short_statement;
    if (report_.proof && 2 * statement.size() > report_.statement.size()) return;
    report_ = {Status::proved, std::string(proof->method()), std::move(statement),
               std::move(proof)};
  }

  void refute(const check::State& state, std::string method) {
    const std::string claimed = claimed_at(subject_, *task_.claim, state, budget_);
    report_ = {.status = Status::refuted,
               .method = std::move(method),
               .statement = fmt::format("The claim is false at {}, where it says {}.",
                                        subject_.describe(state), claimed),
               .counterexample = state};
    is_settled_ = true;
  }

  /// For one that is not known to be a smallest: a finder may still know better.
  void refute_for_now(const check::State& state, std::string method) {
    refute(state, std::move(method));
    report_.note = "There may be a smaller counterexample.";
    is_settled_ = task_.effort > 0;
  }

  void hunt_claim_far() {
    if (report_.status == Status::refuted) {
      is_settled_ = task_.effort > 0;
      return;
    }
    if (task_.effort == most_effort) return;
    if (!truth_) {
      truth_ = Prover({task_.subject, task_.value}, budget_).run(false, task_.effort).proof;
    }
    if (const auto state = hunt_far(task_, truth_.get(), budget_)) {
      refute_for_now(*state, truth_ ? "proof" : "search");
    }
  }

  void hunt_claim() {
    const Claim& claim = *task_.claim;
    const Hunt found = hunt(subject_, claim, task_.effort, budget_);
    if (found.counterexample) {
      if (found.is_smallest) return refute(*found.counterexample, "search");
      refute_for_now(*found.counterexample, "search");
    } else if (report_.status != Status::refuted) {
      const auto text = [&](const rules::Expr& expr) {
        return rules::to_text(expr, subject_.rules());
      };
      LinearSolution claimed{.grundy = claim.grundy ? text(claim.grundy) : ""};
      if (claim.lose) claimed.cases.push_back({{text(claim.lose)}, Outcome::lose});
      if (claim.draw) claimed.cases.push_back({{text(claim.draw)}, Outcome::draw});
      set_checked(claimed, found);
    }
  }

  void set_checked(const LinearSolution& solution, const Hunt& found) {
    if (found.states == 0) return;
    report_ = {.status = Status::checked,
               .method = "search",
               .statement = present::statement_of(solution),
               .region = found.region};
  }

  /// Whether a true linear formula would have been proved, so that one which was not is suspect.
  bool linear_method_fits() {
    return subject_.is_linear(budget_) && subject_.linear(budget_).splits.empty();
  }

  /// Looks for a formula that no method could prove, and tests it on a larger table.
  void guess_unprovable() {
    if (report_.proof) return;
    const std::size_t parameters = subject_.rules().parameters.size();
    const bool tries_linear = !linear_method_fits();
    if (task_.effort == most_effort || report_.status == Status::checked) return;
    if (parameters == 0 && !tries_linear) return;
    const SampleTable table =
        tabulate(subject_, task_.value, nearest_corner(subject_), task_.effort, budget_);
    task_.has_reached(table.region(subject_));
    std::optional<LinearSolution> guess;
    if (tries_linear) guess = guess_linear(table, task_.value, subject_.names(), 0, budget_);
    if (!guess && parameters > 0)
      guess = guess_symbolic_remainder(table, task_.value, subject_.names(), parameters, budget_);
    if (!guess) return;
    const Task tested{task_.subject, task_.value, claim_of(*guess, subject_), task_.effort};
    if (hunt_far(tested, nullptr, budget_)) return;
    const Hunt found = hunt(subject_, *tested.claim, task_.effort + 1, budget_);
    const auto seen = std::ranges::count_if(table.labels, [](int label) { return label >= 0; });
    const bool is_wider = table.is_complete() || std::cmp_greater(found.states, seen);
    if (found.counterexample || !is_wider) return;
    set_checked(*guess, found);
  }

  void guess_unprovable_period() {
    if (report_.status != Status::unknown || task_.effort < most_effort ||
        subject_.names().size() > 1)
      return;
    if (linear_method_fits()) return;
    const SampleTable table =
        tabulate(subject_, task_.value, nearest_corner(subject_), most_effort, budget_);
    task_.has_reached(table.region(subject_));
    const std::optional<check::PeriodicTable> guess = guess_period(table, task_.value);
    if (!guess) return;
    report_ = {.status = Status::checked,
               .method = "search",
               .statement = present::statement_of(*guess, subject_.names()),
               .region = table.region(subject_)};
  }

  [[nodiscard]] std::string what_was_tried() const {
    std::string text;
    for (const auto& [method, reach] : reaches_) {
      if (!reach.empty()) text += fmt::format("\n  {}: {}", method, reach);
    }
    return text.empty() ? text : "\nThe methods that were tried, and how far:" + text;
  }

  [[nodiscard]] std::string why_no_proof() const {
    if (!obstacle_.empty()) return obstacle_;
    if (report_.was_cut_short) return "The search for a proof was cut short; --time allows more.";
    return subject_.is_symbolic() ? "Giving the parameters values may help." : "";
  }

  Task task_;
  Study& subject_;
  Budget whole_;
  Budget budget_ = whole_;  // That of the method at work.
  Report report_;
  std::shared_ptr<proof::Proof> truth_;  // The solution, to compare a claim with.
  std::list<std::pair<std::string_view, std::string>> reaches_;  // By method.
  std::string obstacle_;
  bool is_settled_ = false;
};

}  // namespace

Report prove(const Task& task, Budget& budget, int last_effort) {
  Report report = Prover(task, budget).run(true, last_effort);
  if (report.status == Status::unknown && !task.claim) {
    Budget after = budget.without_deadline();
    report.statement += first_terms(*task.subject, task.value, after);
  }
  return report;
}

Report prove_without_words(const Task& task, Budget& budget, int last_effort) {
  return Prover(task, budget).run(false, last_effort);
}

std::shared_ptr<proof::Proof> require_proof(const SharedStudy& subject, check::Value value,
                                            Budget& budget, int last_effort) {
  Report report = prove_without_words({subject, value}, budget, last_effort);
  if (report.proof) return std::move(report.proof);
  const Error failure = over_limit("no formula for the {} was proved{}{}",
                                   value == check::Value::grundy ? "Grundy values" : "outcomes",
                                   report.note.empty() ? "" : "\n", report.note);
  if (report.was_cut_short) throw OutOfSteps(failure.what());
  throw Error(failure);
}

}  // namespace whowins::discover
