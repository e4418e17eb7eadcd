// Moves and counts from a proof by automata, in time linear in the digits.
// Tested in tests/proof/automaton_test.cpp.

#include <map>

#include "proof/answers.hpp"
#include "proof/enclosed_moves.hpp"
#include "proof/members.hpp"

namespace whowins::proof {
namespace {

using automata::Automaton;
using automata::exists;
using automata::Variable;
using check::AutomaticGame;
using check::State;

class AutomatonProof final : public Proof {
 public:
  using Proof::Proof;

  bool for_each_move_to(const State& from, const Goal& goal, rules::MoveVisitor visit,
                        Budget& budget) override {
    if (goal.grundy && !solution_.grundy) return false;
    std::vector<Integer> given = natural_.to_natural(from);
    if (goal.grundy) given.push_back(*goal.grundy);
    const automata::Spelled digits = spell(given, numeration());
    for (const AutomaticGame::Moves& moves : moves_to(goal, budget)) {
      const auto report = [&](const automata::Tuple& changed) {
        const State state = natural_.to_state(moves.target(given, changed));
        const auto parameters = static_cast<std::ptrdiff_t>(natural_.linear().parameters);
        return visit({Position(state.begin() + parameters, state.end())});
      };
      if (for_each_member(moves.relation, digits, report, budget) == Next::stop) return true;
    }
    if (!checked().game().enclosures.empty() &&
        rules::Evaluator(subject().over_states(), budget).ending(from))
      return true;
    bool is_whole = true;
    Next next = Next::proceed;
    for (const check::Enclosure& moves : checked().game().enclosures) {
      is_whole &= for_each_enclosed_move(*this, moves, from, goal, visit, next, budget);
      if (next == Next::stop) return true;
    }
    if (natural_.splits.empty()) return is_whole;
    if (!goal.grundy && goal.outcome != Outcome::lose) return false;
    if (!goal.grundy) given.emplace_back(0);
    for_each_split(spell(given, numeration()), visit, budget);
    return true;
  }

  Anatomy anatomy(Budget& budget) override {
    return {.automata = {states_with(Outcome::lose, budget), states_with(Outcome::draw, budget)},
            .origin = natural_.least()};
  }

  std::optional<Integer> count(const State& lowest, const State& highest, Outcome outcome,
                               Budget& budget) override {
    const std::vector<Integer> first = natural_.to_natural(lowest);
    const std::vector<Integer> last = natural_.to_natural(highest);
    return count_members(both(states_with(outcome, budget), game_.domain(), budget), first, last,
                         budget);
  }

 private:
  [[nodiscard]] const automata::Numeration& numeration() const {
    return solution_.main().numeration();
  }

  /// `digits` are those of a state, and of the xor of the parts' values.
  void for_each_split(const automata::Spelled& digits, rules::MoveVisitor visit, Budget& budget) {
    if (splits_.empty()) splits_ = game_.splits_by_value(*solution_.grundy, budget);
    const check::LinearGame& linear = natural_.linear();
    const auto report = [&](const automata::Tuple& all_parts) {
      Parts parts(all_parts.size() / linear.coordinates);
      for (std::size_t i = 0; i < all_parts.size(); ++i) {
        const Integer& least = natural_.least()[linear.parameters + i % linear.coordinates];
        parts[i / linear.coordinates].push_back(all_parts[i] + least);
      }
      return visit(parts);
    };
    for (const Automaton& splits : splits_) {
      if (for_each_member(splits, digits, report, budget) == Next::stop) return;
    }
  }

  Automaton states_with(Outcome outcome, Budget& budget) const {
    if (outcome == Outcome::win) {
      return without(without(game_.domain(), states_with(Outcome::lose, budget), budget),
                     states_with(Outcome::draw, budget), budget);
    }
    if (!solution_.grundy) return outcome == Outcome::lose ? *solution_.lost : *solution_.drawn;
    if (outcome == Outcome::draw) return nothing(game_.domain().alphabet(), budget);
    const Variable grundy = natural_.grundy_variable();
    return exists({grundy}, {*solution_.grundy, is_zero(term(grundy), numeration(), budget)},
                  budget);
  }

  const std::vector<AutomaticGame::Moves>& moves_to(const Goal& goal, Budget& budget) {
    const auto key = goal.grundy ? std::nullopt : std::optional(goal.outcome);
    if (!moves_.contains(key)) {
      moves_.emplace(key,
                     game_.moves_to(key ? states_with(*key, budget) : *solution_.grundy, budget));
    }
    return moves_.at(key);
  }

  const check::AutomaticSolution& solution_ =
      std::get<check::AutomaticSolution>(checked().certificate().solution);
  const AutomaticGame& game_ = std::get<AutomaticGame>(checked().workings());
  const check::NaturalGame& natural_ = game_.natural();
  /// By the outcome that they lead to, or none for those to a given Grundy value.
  std::map<std::optional<Outcome>, std::vector<AutomaticGame::Moves>> moves_;
  std::vector<Automaton> splits_;
};

}  // namespace

template <>
std::unique_ptr<Proof> answers_from<check::AutomaticSolution>(check::Checked checked,
                                                              Budget& budget) {
  return std::make_unique<AutomatonProof>(std::move(checked), budget);
}

}  // namespace whowins::proof
