// A formula for all the values is best, where there is one. Many games have none, and yet a pattern
// for each small value: that is found as the lost states of the game beside a short Nim heap.
// Tested in tests/proof/where_grundy_test.cpp.
#include "discover/where_grundy.hpp"

#include "check/nim_heap.hpp"
#include "core/error.hpp"
#include "discover/grundy_level.hpp"
#include "discover/sample_table.hpp"
#include "rules/print.hpp"

namespace whowins::discover {
namespace {

class LevelProver {
 public:
  LevelProver(const Task& task, const Integer& value, const Budget& budget)
      : task_(task), game_(*task.subject), value_(value), budget_(budget.open_ended()) {}

  Report run() {
    const rules::Expr claim = task_.claim ? task_.claim->lose : nullptr;
    Report tested;
    if (claim) tested = test_near_corner(claim);
    if (tested.status == Status::refuted) return tested;
    Report report = find();
    if (!report.proof) {
      if (claim) tested.note = report.note;
      return claim ? tested : report;
    }
    GrundyLevel level(game_.unbound(), *report.proof, value_, budget_);
    report.statement = level.statement(budget_);
    if (!claim) return report;
    try {
      const std::optional<check::State> error =
          level.first_error_of(to_text(claim, game_.rules()), budget_);
      if (error) return refuted_at(*error, claim, "proof");
    } catch (const check::NotLinear&) {
      tested.note = "No method could compare the claim with what is proved:\n" + report.statement;
      return tested;
    }
    report.statement = statement_of(claim);
    return report;
  }

 private:
  [[nodiscard]] std::string statement_of(const rules::Expr& claim) const {
    return fmt::format("The Grundy value is {} exactly where {}.", value_.to_string(),
                       to_text(claim, game_.rules()));
  }

  Report refuted_at(const check::State& state, const rules::Expr& claim, std::string method) {
    const bool says_so = game_.value(claim, state, budget_) != 0;
    return {
        .status = Status::refuted,
        .method = std::move(method),
        .statement = fmt::format("The claim is false at {}, where it says that the value is {}{}.",
                                 game_.describe(state), says_so ? "" : "not ", value_.to_string()),
        .counterexample = state};
  }

  Report test_near_corner(const rules::Expr& claim) {
    const SampleTable table =
        tabulate_what_fits(game_, check::Value::grundy, nearest_corner(game_), 1, budget_);
    std::optional<std::pair<int, std::size_t>> nearest;
    bool has_values = false;
    for (std::size_t cell = 0; cell < table.labels.size(); ++cell) {
      if (table.labels[cell] < 0) continue;
      has_values = true;
      const bool says_so = game_.value(claim, table.state_of(cell), budget_) != 0;
      if (says_so == (table.labels[cell] == value_)) continue;
      int distance = 0;
      for (const int offset : table.offsets_of(cell)) distance += std::abs(offset);
      if (!nearest || distance < nearest->first) nearest = {distance, cell};
    }
    if (!has_values) return {.statement = "The claim could not be tested."};
    if (!nearest) {
      const bool has_gaps = std::ranges::count(table.labels, SampleTable::unknown) > 0;
      return {.status = Status::checked,
              .method = "search",
              .statement = statement_of(claim),
              .region = table.region(game_) + (has_gaps ? ", where the search settled it" : "")};
    }
    Report report = refuted_at(table.state_of(nearest->second), claim, "search");
    const auto may_hide_one = [&](const SampleTable::Axis& axis) {
      return (axis.cut_high && axis.high + 1 < nearest->first) ||
             (axis.cut_low && 1 - axis.low < nearest->first);
    };
    if (std::ranges::any_of(table.axes, may_hide_one))
      report.note = "There may be a smaller counterexample.";
    return report;
  }

  Report find() {
    const Task all_values{
        .subject = task_.subject, .value = check::Value::grundy, .numeration = task_.numeration};
    if (game_.rules().has_splits()) return prove_without_words(all_values, budget_);
    Report report;
    if (value_ > 0) {
      Budget brief = budget_.with_steps(Budget::steps_in_a_second);
      report = prove_without_words(all_values, brief, 1);
      if (report.proof) return report;
    }
    const auto beside = std::make_shared<Study>(check::beside_nim_heap(game_.unbound(), value_),
                                                game_.arguments(), budget_);
    report = prove_without_words({.subject = beside, .numeration = task_.numeration}, budget_);
    if (!report.proof || report.proof->checked().certificate().ranking) return report;
    // Outcomes can be proved where play need not end, and Grundy values cannot.
    check::Certificate certificate = report.proof->checked().certificate();
    certificate.ranking = beside->ranking(budget_, certificate.precision);
    if (!certificate.ranking) {
      return {.statement = "No pattern was found.",
              .note = "Grundy values need every play to end, and that was not proved."};
    }
    report.proof = proof::certify(beside, std::move(certificate), budget_);
    return report;
  }

  const Task& task_;
  Study& game_;
  const Integer& value_;
  Budget budget_;
};

}  // namespace

Report prove_where_grundy(const Task& task, const Integer& value, Budget& budget) {
  if (const auto why = task.subject->rules().why_no_grundy())
    throw bad_input("there are no Grundy values: {}", *why);
  return LevelProver(task, value, budget).run();
}

}  // namespace whowins::discover
