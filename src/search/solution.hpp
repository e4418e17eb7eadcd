#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rules/evaluator.hpp"
#include "search/request.hpp"

namespace whowins::search {

/// What an engine has found: it answers for all that was requested. An engine supplies `verdict`,
/// and overrides the other virtual functions only where it can beat trying every move or cell.
/// The rules must outlive it.
class Solution {
 public:
  Solution(const rules::Rules& rules, const Budget& budget) : rules_(rules), budget_(budget) {}
  Solution(const Solution&) = delete;
  Solution& operator=(const Solution&) = delete;
  virtual ~Solution() = default;

  /// For a position in the declared ranges. Unknown for one that the engine did not solve.
  virtual Verdict verdict(const Position& position) = 0;
  /// For one position or a sum.
  Verdict judge(const Parts& game) { return game.size() == 1 ? verdict(game[0]) : judge_sum(game); }

  /// From a win, a move such that following such moves ends the game, and a fastest one where the
  /// turns are known. From a draw, a move that keeps it. From a loss whose turns are known, one
  /// that lasts longest. Otherwise, and where the game is over, none. With scores, one that
  /// reaches the score.
  std::optional<Parts> best_move(const Parts& game);
  /// Every move that wins, once for each target; none when the list is not known.
  std::optional<std::vector<Parts>> winning_moves(const Parts& game);

  /// Visits the lost cells of the requested window, in any order, without a step for each cell.
  /// False, with nothing visited, if the engine cannot do that.
  virtual bool for_each_lost(const Window&, FunctionRef<void(const Position&)>) { return false; }
  /// How many cells of the window have an outcome, if the engine can tell without listing them.
  /// Asked only of a window that lies wholly in the declared ranges.
  virtual std::optional<Integer> count(const Window&, Outcome) { return std::nullopt; }

  /// Why some of the request is unknown; empty when all is known.
  [[nodiscard]] const std::string& shortfall() const { return shortfall_; }
  /// Later questions draw on this budget, in place of the one that the search had.
  void continue_with(const Budget& budget) { budget_ = budget; }

 protected:
  /// By default, the xor of the parts' Grundy values.
  virtual Verdict judge_sum(const Parts& game);
  /// Visits all the moves from `from`, where no ending holds; repeats do no harm.
  virtual void list_moves(const Position& from, rules::MoveVisitor visit);
  /// Visits the moves from `from`, where no ending holds, that meet `goal`; repeats do no harm.
  /// False if a target was unknown, so that some may be missing.
  virtual bool for_each_move_to(const Position& from, const Goal& goal, rules::MoveVisitor visit);
  /// The `best_move` from a won game where no ending holds, if the engine has one at hand.
  /// An engine must give it where play can loop and it does not know the turns.
  virtual std::optional<Parts> recorded_move(const Parts&) { return std::nullopt; }

  const rules::Rules& rules_;
  Budget budget_;
  std::string shortfall_;

 private:
  bool for_each_move_in(const Parts& game, Outcome outcome, rules::MoveVisitor visit);
  /// Visits the moves whose score for the mover `is_wanted`. False if a target was unknown.
  bool for_each_scoring(const Parts& game, FunctionRef<bool(const Integer&)> is_wanted,
                        rules::MoveVisitor visit);
  bool is_over(const Parts& game);
};

/// `game` with the part at `index` replaced by what a move leaves of it.
Parts after_move(const Parts& game, std::size_t index, const Parts& left);

}  // namespace whowins::search
