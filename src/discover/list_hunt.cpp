// Tested in tests/proof/lists_test.cpp.

#include "discover/list_hunt.hpp"

#include "proof/list_samples.hpp"
#include "rules/parser.hpp"
#include "rules/print.hpp"

namespace whowins::discover {
namespace {

/// The proof's parameters have lost some limits, which the claim may rely on.
void require_declared_limits(const check::ListSubject& subject, const rules::Substitution& given,
                             Budget& budget) {
  rules::Arguments all = subject.arguments();
  for (const rules::Declaration& name : subject.rules().parameters)
    all[name.name] = {given.at(name.slot)->value};
  rules::bind_some(subject.unbound(), all, budget);
}

ListCounterexample refutation(const rules::Rules& rules, const rules::Substitution& given,
                              const Position& position, const std::string& said,
                              const std::string& truth) {
  ListCounterexample found;
  for (const rules::Declaration& name : rules.parameters)
    found.state.emplace_back(name, given.at(name.slot)->value);
  const std::vector<Datum> values = rules::unpack(position, rules);
  for (std::size_t i = 0; i < values.size(); ++i)
    found.state.emplace_back(rules.coordinates[i], values[i]);
  found.statement = "The claim is false at";
  for (const auto& [name, value] : found.state) {
    constexpr std::int64_t most_shown = 12;
    found.statement +=
        fmt::format(" {}={}", name.name, rules::to_text(value, name.type(), most_shown));
    if (name.is_list() && std::cmp_greater(value.size(), most_shown))
      found.statement += fmt::format(" ({} items)", value.size());
  }
  found.statement += fmt::format(", where it says {}, and not {}.", said, truth);
  return found;
}

}  // namespace

std::optional<ListCounterexample> hunt_lists(const proof::ListProof& truth, const std::string& lose,
                                             const std::string& draw, const std::string& grundy,
                                             Budget& budget) {
  using Kind = proof::ListSamples::Kind;
  constexpr int tries = 3000;
  rules::Rules rules = truth.reduced().local().rules;
  std::vector<rules::Expr> claim;
  try {
    for (const std::string& text : {lose, draw, grundy})
      claim.push_back(
          rules::parse_expression(text.empty() ? "0" : text, "the claim", rules, budget));
  } catch (const Error&) {
    budget.check();
    return std::nullopt;  // It names a parameter that play does not use.
  }
  proof::ListSamples samples(truth.reduced().local(), claim);
  std::optional<ListCounterexample> smallest;
  std::pair<std::size_t, Integer> least_bulk;
  Budget own = budget.with_steps(Budget::steps_in_a_second);
  for (int i = 0; i < tries && own.steps_left() > 0; ++i) try {
      rules::Evaluator evaluator(rules, own);
      const auto position = samples.draw(2 * i < tries ? Kind::far : Kind::long_list, evaluator);
      if (!position) continue;
      std::pair bulk(position->size(), Integer());
      for (const Integer& number : *position) bulk.second += abs(number);
      if (smallest && bulk >= least_bulk) continue;
      const auto value = [&](std::size_t part) { return evaluator.value(claim[part], *position); };
      const Verdict verdict = truth.verdict(samples.given, *position, own);
      const Outcome outcome = value(0) != 0   ? Outcome::lose
                              : value(1) != 0 ? Outcome::draw
                                              : Outcome::win;
      const std::string said = grundy.empty() ? to_string(outcome) : value(2).to_string();
      const std::string real =
          grundy.empty() ? to_string(verdict.outcome) : verdict.grundy.value.to_string();
      if (said == real) continue;
      evaluator.ending(*position);  // A position at which the rules fail has no result.
      require_declared_limits(truth.reduced().subject(), samples.given, own);
      smallest = refutation(rules, samples.given, *position, said, real);
      least_bulk = bulk;
    } catch (const Error& error) {
      if (error.kind() == Error::Kind::interrupted) throw;
    }
  return smallest;
}

}  // namespace whowins::discover
