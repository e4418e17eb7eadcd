// Tested in tests/proof/answers_test.cpp.

#include "solve/formula.hpp"

#include <algorithm>
#include <utility>

#include "core/error.hpp"

namespace whowins::solve {
namespace {

class ProvedSolution : public search::Solution {
 public:
  ProvedSolution(const rules::Rules& rules, std::shared_ptr<Shelf> shelf,
                 std::shared_ptr<proof::Proof> proof, bool wants_grundy, const Budget& budget)
      : Solution(rules, budget),
        shelf_(std::move(shelf)),
        proof_(std::move(proof)),
        has_no_grundy_(rules.why_no_grundy()),
        wants_grundy_(wants_grundy) {
    for (const rules::Declaration& symbolic : proof_->subject().rules().parameters) {
      parameters_.push_back(rules.parameter_values.at(symbolic.slot)->value);
    }
  }

  Verdict verdict(const Position& position) override {
    const std::lock_guard lock(shelf_->mutex);
    Verdict found = proof_->verdict(state_of(position), budget_);
    if (has_no_grundy_ || (wants_grundy_ && shows_endless_play(position, found))) {
      found.grundy = Measure::none();
    }
    if (found.turns.is_unknown() && !rules_.endings.empty() &&
        rules::Evaluator(rules_, budget_).ending(position)) {
      found.turns = Measure::of(0);
    }
    return found;
  }

  std::optional<Integer> count(const search::Window& window, Outcome outcome) override {
    const std::lock_guard lock(shelf_->mutex);
    return proof_->count(state_of(window.lowest), state_of(window.highest), outcome, budget_);
  }

  /// `why_no_grundy` is why the proof is only of outcomes.
  void note_shortfall(const search::Request& request, const std::string& why_no_grundy) {
    const auto lacks_turns = [&](const Position& position) {
      const bool lacks = rules::Evaluator(rules_, budget_).in_range(position) &&
                         verdict(position).turns.is_unknown();
      return lacks ? Next::stop : Next::proceed;
    };
    if (request.needs.turns &&
        (request.has_sums() || request.for_each_position(lacks_turns) == Next::stop)) {
      shortfall_ = "the formula does not give the number of turns";
    }
    const auto lists_moves = [&](const Parts& game) { return winning_moves(game).has_value(); };
    if (request.needs.all_moves && !std::ranges::all_of(request.games, lists_moves)) {
      shortfall_ = fmt::format("a formula lists at most {} winning moves", most_listed);
    }
    const auto lacks_grundy = [&](const Position& position) {
      const bool lacks = rules::Evaluator(rules_, budget_).in_range(position) &&
                         verdict(position).grundy.is_unknown();
      return lacks ? Next::stop : Next::proceed;
    };
    if (request.needs.grundy && !has_no_grundy_ && proof_->value() != check::Value::grundy &&
        request.for_each_position(lacks_grundy) == Next::stop) {
      shortfall_ = why_no_grundy;
    }
  }

 protected:
  bool for_each_move_to(const Position& from, const Goal& goal, rules::MoveVisitor visit) override {
    const std::lock_guard lock(shelf_->mutex);
    const check::State state = state_of(from);
    if (goal.outcome == Outcome::win && verdict(from).outcome == Outcome::lose) {
      const std::optional<Parts> longest = proof_->best_move(state, budget_);
      if (longest && visit(*longest) == Next::stop) return true;
    }
    std::size_t listed = 0;
    const auto list = [&](const Parts& parts) {
      return ++listed > most_listed ? Next::stop : visit(parts);
    };
    return proof_->for_each_move_to(state, goal, list, budget_) && listed <= most_listed;
  }

  std::optional<Parts> recorded_move(const Parts& game) override {
    const std::lock_guard lock(shelf_->mutex);
    return game.size() == 1 ? proof_->best_move(state_of(game[0]), budget_) : std::nullopt;
  }

 private:
  /// A position can have as many winning moves as it has counters.
  static constexpr std::size_t most_listed = 100'000;

  /// In rules that have Grundy values no ending is a draw, so a draw is a play without end.
  bool shows_endless_play(const Position& position, const Verdict& found) {
    if (found.outcome == Outcome::draw) return true;
    if (found.outcome != Outcome::win || !found.grundy.is_unknown() ||
        proof_->checked().certificate().ranking) {
      return false;
    }
    bool can_draw = false;
    const auto note = [&](const Parts& /*target*/) {
      can_draw = true;
      return Next::stop;
    };
    proof_->for_each_move_to(state_of(position), {Outcome::draw}, note, budget_);
    return can_draw;
  }

  [[nodiscard]] check::State state_of(const Position& position) const {
    check::State state = parameters_;
    state.insert(state.end(), position.begin(), position.end());
    return state;
  }

  std::shared_ptr<Shelf> shelf_;
  std::shared_ptr<proof::Proof> proof_;
  bool has_no_grundy_;
  bool wants_grundy_;
  std::vector<Integer> parameters_;
};

}  // namespace

std::shared_ptr<proof::Proof> Shelf::proof_at_hand(check::Value value) {
  const std::lock_guard lock(mutex);
  const auto found = proofs_.lower_bound(value);
  return found != proofs_.end() ? found->second : nullptr;
}

std::shared_ptr<proof::Proof> Shelf::find_proof(check::Value value, int last_effort,
                                                Budget& budget) {
  const std::lock_guard lock(mutex);
  if (proofs_.contains(value)) return proofs_[value];
  Failure failure{"", budget.memory_left(), budget.steps_left()};
  if (const auto known = failures_.find(value); known != failures_.end()) {
    const auto& [message, memory, steps] = known->second;
    if (failure.memory / 2 <= memory && failure.steps / 2 <= steps) throw over_limit("{}", message);
  }
  try {
    const auto proof = discover::require_proof(study_, value, budget, last_effort);
    proofs_.try_emplace(proof->value(), proof);
    return proofs_[value] = proof;
  } catch (const Error& error) {
    failure.message = error.what();
    if (dynamic_cast<const OutOfSteps*>(&error) == nullptr) failure.steps = Budget::no_limit;
    if (error.kind() == Error::Kind::limit && !budget.must_stop()) failures_[value] = failure;
    throw;
  }
}

std::unique_ptr<search::Solution> solution_from(std::shared_ptr<Shelf> shelf, check::Value value,
                                                const rules::Rules& rules,
                                                const search::Request& request,
                                                const std::string& why_no_grundy,
                                                const Budget& budget) {
  std::shared_ptr<proof::Proof> proof = shelf->proof_at_hand(value);
  auto solution = std::make_unique<ProvedSolution>(rules, std::move(shelf), std::move(proof),
                                                   request.needs.grundy, budget);
  solution->note_shortfall(request, why_no_grundy);
  return solution;
}

}  // namespace whowins::solve
