// Tested in tests/proof/lists_test.cpp.

#include "solve/list_formula.hpp"

#include "core/error.hpp"

namespace whowins::solve {
namespace {

class ListSolution : public search::Solution {
 public:
  ListSolution(const rules::Rules& rules, std::shared_ptr<proof::ListProof> proof,
               std::recursive_mutex& mutex, const Budget& budget)
      : Solution(rules, budget), proof_(std::move(proof)), mutex_(mutex) {}

  Verdict verdict(const Position& position) override {
    const std::lock_guard lock(mutex_);
    return proof_->verdict(rules_.parameter_values, position, budget_);
  }

  /// Throws an `Error` of kind `limit` where a search would tell more.
  void prepare(const search::Request& request) {
    for (const Parts& game : request.games) {
      const Verdict found = judge(game);
      if (found.outcome == Outcome::unknown || (request.needs.turns && found.turns.is_unknown()) ||
          (request.needs.grundy && found.grundy.is_unknown())) {
        throw over_limit("the formula for these lists does not tell all that is asked");
      }
      if (request.needs.move && found.outcome == Outcome::win && !proof_->checked().plain().ranking)
        throw over_limit("play may loop, and the formula does not tell which move ends it");
      if (request.needs.move && found.outcome != Outcome::lose) best_move(game);
      if (request.needs.all_moves) winning_moves(game);
    }
  }

 protected:
  bool for_each_move_to(const Position& from, const Goal& goal, rules::MoveVisitor visit) override {
    const std::lock_guard lock(mutex_);
    Next next = Next::proceed;
    const auto noting_a_stop = [&](const Parts& target) { return next = visit(target); };
    if (proof_->reduced().heaps() &&
        (proof_->for_each_move_to(rules_.parameter_values, from, goal, noting_a_stop, budget_) ||
         next == Next::stop)) {
      return true;
    }
    if (!shortfall_.empty()) return false;
    // There may be a move for each subset of the list, and a search would meet them all too.
    const Budget whole = std::exchange(budget_, budget_.with_steps(Budget::steps_in_a_second));
    bool are_all = false;
    try {
      are_all = Solution::for_each_move_to(from, goal, visit);
    } catch (const OutOfSteps&) {
      shortfall_ = "the formula gives the winner, but there are too many moves to try";
    }
    budget_ = whole;
    return are_all;
  }

 private:
  std::shared_ptr<proof::ListProof> proof_;
  std::recursive_mutex& mutex_;
};

/// The values of the parameters that play uses.
rules::Arguments used_in_play(const rules::Rules& unbound, const rules::Rules& bound,
                              bool only_lists) {
  rules::Arguments used;
  for (const rules::Declaration& parameter : unbound.parameters) {
    if ((parameter.is_list() || !only_lists) && check::is_used_in_play(parameter, unbound) &&
        parameter.slot != check::declared_length(unbound)) {
      used[parameter.name] =
          pack_argument(constant_value(bound.parameter_values.at(parameter.slot)));
    }
  }
  return used;
}

}  // namespace

void ListShelf::keep(std::shared_ptr<proof::ListProof> proof) {
  const std::lock_guard lock(mutex_);
  proofs_.push_back(std::move(proof));
}

std::shared_ptr<proof::ListProof> ListShelf::find(const rules::Rules& unbound,
                                                  const rules::Rules& bound, check::Value value,
                                                  Budget& budget) {
  const rules::Arguments all = used_in_play(unbound, bound, false);
  const bool is_shared = budget.jobs() > 1;
  const std::lock_guard lock(mutex_);
  for (const std::shared_ptr<proof::ListProof>& proof : proofs_) {
    if (proof->checked().value() >= value &&
        std::ranges::includes(all, proof->reduced().subject().arguments())) {
      return proof;
    }
  }
  std::string reason;
  for (const rules::Arguments& given : {used_in_play(unbound, bound, true), all}) {
    if (!failures_.contains({given, value})) {
      // Whichever job comes first does this for all, so it is counted for none.
      Budget own =
          (is_shared ? budget.for_trial() : budget).open_ended(3 * Budget::steps_in_a_second);
      const discover::ListReport report = discover::prove_lists({unbound, given, value}, own);
      if (report.proof) return proofs_.emplace_back(report.proof);
      budget.check();
      failures_[{given, value}] = report.note;
    }
    reason = failures_[{given, value}];
    if (is_shared) break;
  }
  throw over_limit("no formula for lists of every length was proved{}{}",
                   reason.empty() ? "" : "\n", reason);
}

search::Solved ListShelf::answer(const rules::Rules& unbound, const rules::Rules& bound,
                                 const search::Request& request, Budget& budget) {
  const bool wants_grundy = (request.needs.grundy || request.has_sums()) && !bound.why_no_grundy();
  const auto proof =
      find(unbound, bound, wants_grundy ? check::Value::grundy : check::Value::outcome, budget);
  auto solution = std::make_unique<ListSolution>(bound, proof, mutex_, budget.for_trial());
  solution->prepare(request);
  return {
      std::move(solution), "formula", {fmt::format("proved by the {} method", proof->method())}};
}

}  // namespace whowins::solve
