// Every method shows that what a solution says of a state follows from what it says one move later.
// By induction that makes it true, provided that play ends: so the ranking is checked here, for
// all of them. A tree of splits that branches finitely and has no endless path is finite too.
// Tested in tests/check/ and tests/proof/soundness_test.cpp.

#include "check/checked.hpp"

#include "check/ranking.hpp"

namespace whowins::check {

Checked::Checked(SharedSubject subject, Certificate certificate, Budget& budget) try
    : subject_(std::move(subject)),
      certificate_(std::move(certificate)),
      game_(read_linear_game(*subject_, budget, certificate_.precision)) {
  const rules::Rules& rules = subject_->rules();
  if (const auto why = rules.why_no_grundy(); why && certificate_.value() == Value::grundy) {
    throw Rejected("there are no Grundy values: " + *why);
  }
  if (const auto why = rules.why_no_sums(); why && rules.has_splits()) throw Rejected(*why);
  const SetContext::Watch watch(game_.context(), budget);
  if (game_.domain.is_empty()) throw Rejected("the declared ranges hold no position");
  std::visit([&](const auto& own) { workings_ = check_solution(own, *subject_, game_, budget); },
             certificate_.solution);
  if (certificate_.ranking) {
    check_ranking(*certificate_.ranking, *subject_, game_, budget);
  } else if (certificate_.needs_ranking()) {
    throw BadWitness("it is not shown that play always ends, or that the winner can end it");
  }
} catch (const NotLinear& error) {
  throw BadWitness(
      std::string("the rules and formulas must be linear, or repeat with its modulus\n") +
      error.what());
}

}  // namespace whowins::check
