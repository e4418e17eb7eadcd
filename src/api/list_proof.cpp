// Tested in tests/proof/lists_test.cpp.
#include "api/list_proof.hpp"

#include "api/guess.hpp"
#include "discover/list_hunt.hpp"
#include "present/list_statement.hpp"
#include "proof/certificate_file.hpp"
#include "proof/list_file.hpp"
#include "solve/list_formula.hpp"

namespace whowins {
namespace {

Proof as_proved(Inside::State& state, const std::shared_ptr<proof::ListProof>& proof,
                Budget& budget) {
  const check::ListSubject& subject = proof->reduced().subject();
  const std::string& list = proof->reduced().local().list().name;
  Proof result;
  result.statement = present::statement_of(*proof, budget);
  result.status = Proof::Status::proved;
  result.method = proof->method();
  result.scope =
      scope_of(subject.length().empty()
                   ? "every position"
                   : fmt::format("every position where len({}) == {}", list, subject.length()),
               subject.rules().parameters, subject.arguments());
  state.inner.lists().keep(proof);
  Inside::attach(result, {.of_lists = proof});
  return result;
}

/// It leaves a guess most of the time.
discover::ListReport look_for_proof(const Inside::State& state, Value value,
                                    std::optional<std::string> claim, Budget& budget) {
  constexpr std::int64_t steps = 3 * Budget::steps_in_a_second;
  Budget own = budget.has_time_limit() ? budget.with_seconds(budget.seconds_left() / 2)
                                       : budget.with_steps(steps);
  return discover::prove_lists(
      {state.rules, state.arguments(),
       value == Value::grundy ? check::Value::grundy : check::Value::outcome, std::move(claim)},
      own);
}

/// The proof if there is one, and else what was found without.
Proof better_of(Inside::State& state, const discover::ListReport& report, Proof unproved,
                Budget& budget) {
  std::vector<std::string> log = report.log;
  log.insert(log.end(), unproved.log.begin(), unproved.log.end());
  Budget for_words = budget.without_deadline();
  Proof result = report.proof ? as_proved(state, report.proof, for_words) : std::move(unproved);
  result.log = std::move(log);
  if (result.note.empty()) result.note = report.note;
  return result;
}

}  // namespace

Proof prove_lists(Inside::State& state, Value value, Budget& budget) {
  discover::ListReport report = look_for_proof(state, value, std::nullopt, budget);
  if (report.proof && (value != Value::grundy || !state.rules.why_no_grundy()))
    return better_of(state, report, {}, budget);
  const infer::Guess guess = guess_formula(state.rules, state.arguments(), value, budget);
  const infer::Formula& formula = guess.formula;
  if (guess.is_checked() && !guess.is_of_problem && formula.draw.empty()) {
    report.proof =
        look_for_proof(state, value, value == Value::grundy ? formula.value : formula.lose, budget)
            .proof;
  }
  return better_of(state, report, as_proof(guess), budget);
}

Proof prove_lists(Inside::State& state, const Claim& claim, Budget& budget) {
  Proof tested = as_proof(judge_claim(state.rules, state.arguments(), claim, budget));
  if (tested.status == Proof::Status::refuted) return tested;
  const Value value = claim.grundy ? Value::grundy : Value::outcome;
  const discover::ListReport truth = look_for_proof(state, value, std::nullopt, budget);
  Budget rest = budget.without_deadline();
  if (truth.proof) {
    if (auto found =
            discover::hunt_lists(*truth.proof, claim.lose.value_or(""), claim.draw.value_or(""),
                                 claim.grundy.value_or(""), rest)) {
      Proof refuted = as_proof({.status = infer::Guess::Status::refuted,
                                .statement = found->statement,
                                .counterexample = found->state});
      refuted.method = "proof";
      return refuted;
    }
    tested.note = "The claim was not shown to be the same as this, which is proved:\n" +
                  present::statement_of(*truth.proof, rest);
  }
  if (claim.draw) return tested;
  return better_of(state,
                   look_for_proof(state, value, claim.grundy ? claim.grundy : claim.lose, budget),
                   std::move(tested), budget);
}

Proof verify_lists(Inside::State& state, std::string_view certificate, const std::string& source,
                   Budget& budget) {
  const auto proof = proof::verify_list_certificate(certificate, source, state.rules, budget);
  Proof result;
  proof::rejecting_bad_input([&] { result = as_proved(state, proof, budget); });
  return result;
}

}  // namespace whowins
