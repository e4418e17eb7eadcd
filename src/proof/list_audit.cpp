// The lists are short, and their numbers are small, near a number of the rules, or large. Where a
// position has too many moves, those that are listed must still fit the proof.
// Tested in tests/proof/lists_test.cpp.

#include <set>

#include "proof/audit.hpp"
#include "proof/list_proof.hpp"
#include "proof/list_samples.hpp"
#include "rules/print.hpp"

namespace whowins::proof {
namespace {

class ListAuditor {
 public:
  ListAuditor(const ListProof& proof, Budget& budget)
      : proof_(proof),
        rules_(proof.reduced().local().rules),
        budget_(budget),
        samples_(proof.reduced().local(), {}) {}

  void try_one(ListSamples::Kind kind) {
    constexpr std::int64_t steps = 500'000;
    Budget own = budget_.with_steps(steps);
    rules::Evaluator evaluator(rules_, own);
    std::optional<Position> position;
    try {
      position = samples_.draw(kind, evaluator);
      if (position) test(*position, evaluator, own);
    } catch (const AuditFailed&) {
      throw;
    } catch (const Error& error) {
      budget_.check();
      // The checker lets `max` fail on an empty list that play cannot reach.
      if (error.kind() == Error::Kind::bad_input && position != Position{0}) throw;
    }
  }

 private:
  void test(const Position& position, rules::Evaluator& evaluator, Budget& budget) {
    constexpr std::size_t most_moves = 150;
    const Verdict claimed = proof_.verdict(samples_.given, position, budget);
    const std::optional<Outcome> ending = evaluator.ending(position);
    std::set<Outcome> outcomes;
    std::set<Integer> values;
    std::size_t moves = 0;
    if (!ending) {
      evaluator.for_each_move(position, [&](const Parts& target) {
        const Verdict next = proof_.verdict(samples_.given, target[0], budget);
        outcomes.insert(next.outcome);
        values.insert(next.grundy.value);
        return ++moves < most_moves ? Next::proceed : Next::stop;
      });
    }
    const Outcome outcome = moves == 0 ? ending.value_or(rules_.stuck_outcome())
                            : outcomes.contains(Outcome::lose) ? Outcome::win
                            : outcomes.contains(Outcome::draw) ? Outcome::draw
                                                               : Outcome::lose;
    Integer least_missing;
    while (values.contains(least_missing)) least_missing += 1;
    const bool has_all = moves < most_moves;
    const bool has_value = claimed.grundy.is_known();
    if (((has_all || outcome == Outcome::win) && claimed.outcome != outcome) ||
        (has_value && values.contains(claimed.grundy.value)) ||
        (has_value && has_all && claimed.grundy.value != least_missing)) {
      rules::Rules named = rules_;
      named.parameter_values.insert(samples_.given.begin(), samples_.given.end());
      throw AuditFailed("the evaluator disagrees at " + rules::named_values(named, position));
    }
  }

  const ListProof& proof_;
  const rules::Rules& rules_;
  Budget& budget_;
  ListSamples samples_;
};

}  // namespace

void audit_lists(const ListProof& proof, Budget& budget) {
  constexpr int lists = 300;
  ListAuditor auditor(proof, budget);
  for (int i = 0; i < lists; ++i)
    auditor.try_one(i % 3 == 2 ? ListSamples::Kind::far : ListSamples::Kind::near);
}

}  // namespace whowins::proof
