// Answers from a proof. It first tries briefly for one with every scalar parameter symbolic, which
// then serves all their values, and otherwise proves the game with the values at hand. Tested in
// tests/proof/answers_test.cpp.

#include "solve/formula_engine.hpp"

#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "discover/prover.hpp"

namespace whowins::solve {

/// What has been tried and proved for some arguments. Its proofs are for one thread at a time.
struct FormulaEngine::Shelf {
  std::recursive_mutex mutex;
  discover::SharedStudy subject;
  std::map<check::Value, std::shared_ptr<proof::Proof>> proofs;
  std::map<check::Value, std::string> failures;

  /// Null, with the reason in `failure`, where there is none.
  std::shared_ptr<proof::Proof> proof_of(check::Value value, int last_effort, std::string& failure,
                                         Budget& budget) {
    const std::lock_guard lock(mutex);
    if (proofs.contains(value)) return proofs[value];
    if (proofs.contains(check::Value::grundy)) return proofs[check::Value::grundy];
    if (failures.contains(value)) {
      failure = failures[value];
      return nullptr;
    }
    try {
      std::shared_ptr found = discover::require_proof(subject, value, budget, last_effort);
      return proofs[found->value()] = found;
    } catch (const Error& error) {
      // Rules that fail for some values of a parameter may be fine for those at hand.
      const bool is_elsewhere = error.kind() == Error::Kind::bad_input && subject->is_symbolic();
      if (error.kind() != Error::Kind::limit && !is_elsewhere) throw;
      failure = error.what();
      if (!budget.must_stop()) failures[value] = failure;
      return nullptr;
    }
  }
};

class FormulaEngine::ProvedSolution : public search::Solution {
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
    return proof_->for_each_move_to(state, {goal.outcome, goal.grundy}, list, budget_) &&
           listed <= most_listed;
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

FormulaEngine::FormulaEngine(const rules::Rules& unbound) : unbound_(unbound) {}

std::shared_ptr<FormulaEngine::Shelf> FormulaEngine::shelf_for(const rules::Arguments& arguments,
                                                               bool is_large) {
  if (is_large) return std::make_shared<Shelf>();
  constexpr std::size_t most_kept = 64;
  const std::lock_guard lock(mutex_);
  // Forgets the last, since the shelf of a fully symbolic proof sorts first.
  if (shelves_.size() > most_kept && !shelves_.contains(arguments)) {
    shelves_.erase(std::prev(shelves_.end()));
  }
  std::shared_ptr<Shelf>& shelf = shelves_[arguments];
  if (!shelf) shelf = std::make_shared<Shelf>();
  return shelf;
}

search::Solved FormulaEngine::solve(const rules::Rules& rules, const search::Request& request,
                                    Budget& budget) {
  rules::Arguments lists;
  rules::Arguments all;
  Meter meter(budget, "a proof of these rules");
  for (const rules::MoveRule& move : rules.moves) meter.add(2 * move.bytes());
  for (const rules::Declaration& parameter : unbound_.parameters) {
    const rules::Expr& value = rules.parameter_values.at(parameter.slot);
    std::vector<Integer>& values = all[parameter.name];
    if (!parameter.is_list) {
      values = {value->value};
      continue;
    }
    values.reserve(value->operands.size());
    for (const rules::Expr& item : value->operands) {
      constexpr double copies = 4;  // Two here, the shelf's name and its subject's.
      meter.add(copies * (sizeof(Integer) + extra_bytes(item->value)));
      values.push_back(item->value);
    }
    lists[parameter.name] = values;
  }

  // Shelves that are kept hold their memory while other parameters are solved.
  constexpr double largest_share = 1e-3;
  const bool is_large = meter.bytes() > largest_share * static_cast<double>(budget.memory_left());

  std::shared_ptr<Shelf> shelf;
  std::shared_ptr<proof::Proof> proof;
  std::string failure;
  const auto find_on = [&](const rules::Arguments& arguments, check::Value value, int last_effort) {
    const std::shared_ptr<Shelf> tried = shelf_for(arguments, is_large);
    const std::lock_guard lock(tried->mutex);
    if (!tried->subject) {
      tried->subject = std::make_shared<discover::Study>(rules::sharing_lists(unbound_, rules),
                                                        arguments, budget);
    }
    auto found = tried->proof_of(value, last_effort, failure, budget);
    if (!found) return false;
    proof = std::move(found);
    shelf = tried;
    return true;
  };
  const auto find = [&](check::Value value) {
    return (lists != all && find_on(lists, value, 0)) || find_on(all, value, discover::most_effort);
  };

  const bool has_grundy = !rules.why_no_grundy();
  if (request.has_sums() && !has_grundy) {
    throw over_limit("a formula solves a sum by Grundy values, and {}", *rules.why_no_grundy());
  }
  if (!find(request.has_sums() ? check::Value::grundy : check::Value::outcome))
    throw over_limit("{}", failure);
  if (request.needs.grundy && has_grundy && proof->value() != check::Value::grundy)
    find(check::Value::grundy);

  const std::string reason = fmt::format("formula: proved by the {} method", proof->method());
  auto solution = std::make_unique<ProvedSolution>(rules, shelf, proof, request.needs.grundy,
                                                   budget.without_deadline());
  solution->note_shortfall(request, failure);
  return {std::move(solution), "formula", {reason}};
}

}  // namespace whowins::solve
