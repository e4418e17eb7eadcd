// The lists are short, and their numbers are small, near a number of the rules, or large. Where a
// position has too many moves, those that are listed must still fit the proof.
// Tested in tests/proof/lists_test.cpp.

#include <random>
#include <set>

#include "proof/audit.hpp"
#include "proof/list_proof.hpp"
#include "rules/print.hpp"

namespace whowins::proof {
namespace {

class ListAuditor {
 public:
  ListAuditor(const ListProof& proof, Budget& budget)
      : proof_(proof), local_(proof.reduced().local()), rules_(local_.rules), budget_(budget) {
    for (const rules::Expr& expr : rules_.expressions()) {
      any_node(expr, [&](const rules::Node& node) {
        if (node.op == rules::Op::number) landmarks_.push_back(node.value);
        return false;
      });
    }
    landmarks_.emplace_back(std::int64_t{1} << 62);
  }

  void try_one(bool may_be_far) {
    constexpr std::int64_t steps = 500'000;
    Budget own = budget_.with_steps(steps);
    rules::Evaluator evaluator(rules_, own);
    may_be_far_ = may_be_far;
    const std::size_t length = below(7);
    try {
      if (const std::optional<Position> position = draw(length, evaluator))
        test(*position, evaluator, own);
    } catch (const AuditFailed&) {
      throw;
    } catch (const Error& error) {
      budget_.check();
      // The checker lets `max` fail on an empty list that play cannot reach.
      if (error.kind() == Error::Kind::bad_input && length > 0) throw;
    }
  }

 private:
  std::size_t below(std::size_t end) { return static_cast<std::size_t>(random_() % end); }

  Integer number_for(const rules::Declaration& name, rules::Evaluator& evaluator) {
    if (!name.alphabet.empty())
      return int{static_cast<unsigned char>(name.alphabet[below(name.alphabet.size())])};
    const auto small = static_cast<int>(below(6));
    Integer value = may_be_far_ && below(3) == 0 ? landmarks_[below(landmarks_.size())] + small - 2
                    : name.lowest                ? evaluator.value(name.lowest) + small
                                                 : small - 2;
    if (name.highest) value = std::min(value, evaluator.value(name.highest));
    return name.lowest ? std::max(value, evaluator.value(name.lowest)) : value;
  }

  std::optional<Position> draw(std::size_t length, rules::Evaluator& evaluator) {
    for (const rules::Declaration& name : rules_.parameters) {
      const Integer value =
          name.slot == local_.length ? static_cast<int>(length) : number_for(name, evaluator);
      if (!evaluator.extent_of(name).allows(value)) return std::nullopt;
      evaluator.set(name.slot, value);
      given_[name.slot] = rules::number(value);
    }
    std::vector<Datum> values;
    for (const rules::Declaration& name : rules_.coordinates) {
      std::vector<Datum> items;
      while (name.is_list() && items.size() < length)
        items.emplace_back(number_for(name, evaluator));
      values.push_back(name.is_list() ? Datum(std::move(items)) : number_for(name, evaluator));
      evaluator.set(name.slot, values.back());
    }
    Position position = rules::pack(values, rules_);
    return evaluator.in_range(position) ? std::optional(std::move(position)) : std::nullopt;
  }

  void test(const Position& position, rules::Evaluator& evaluator, Budget& budget) {
    constexpr std::size_t most_moves = 150;
    const Verdict claimed = proof_.verdict(given_, position, budget);
    const std::optional<Outcome> ending = evaluator.ending(position);
    std::set<Outcome> outcomes;
    std::set<Integer> values;
    std::size_t moves = 0;
    if (!ending) {
      evaluator.for_each_move(position, [&](const Parts& target) {
        const Verdict next = proof_.verdict(given_, target[0], budget);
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
      named.parameter_values.insert(given_.begin(), given_.end());
      throw AuditFailed("the evaluator disagrees at " + rules::named_values(named, position));
    }
  }

  const ListProof& proof_;
  const check::LocalRules& local_;
  const rules::Rules& rules_;
  Budget& budget_;
  std::vector<Integer> landmarks_;
  rules::Substitution given_;
  bool may_be_far_ = false;
  std::mt19937_64 random_;
};

}  // namespace

void audit_lists(const ListProof& proof, Budget& budget) {
  constexpr int lists = 300;
  ListAuditor auditor(proof, budget);
  for (int i = 0; i < lists; ++i) auditor.try_one(i % 3 == 2);
}

}  // namespace whowins::proof
