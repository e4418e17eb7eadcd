#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rules/evaluator.hpp"

namespace whowins::play {

/// Knows what the bound rules allow, at positions of any size. Both arguments must outlive it.
class Referee {
 public:
  Referee(const rules::Rules& rules, Budget& budget)
      : rules_(rules), budget_(budget), evaluator_(rules, budget) {}

  struct End {
    /// For the player to move.
    Outcome outcome;
    /// The ending that holds, or null when there is just no move.
    rules::Expr condition;
    Integer score{};
  };
  std::optional<End> end_of(const Parts& game);

  struct Moves {
    std::vector<Parts> first;
    bool are_all = true;
  };
  /// Different moves, up to `each` for each statement and part.
  Moves some_moves(const Parts& game, std::size_t each);

  /// What moving the part at `index` to `left` makes of `game`, if that is a move. Parts of a
  /// split that have no move may be missing from `left`. Throws `OutOfSteps` if it cannot tell.
  std::optional<Parts> move_part(const Parts& game, std::size_t index, const Parts& left);
  /// The same for a `target` that is the whole game, with its parts in any order.
  std::optional<Parts> move_to(const Parts& game, const Parts& target);

  /// The most that a move from `game` to `target` gains, if there is such a move.
  std::optional<Integer> gain_of(const Parts& game, const Parts& target);

  /// Without the parts that splits have left with no move; the last part stays.
  Parts tidied(Parts game);

 private:
  /// Visits the moves that may leave `left` among their parts, each with its gain.
  void for_each_candidate(const Position& from, const Parts& left,
                          FunctionRef<Next(const Parts&, const Integer&)> visit);
  bool has_move(const Position& part);

  const rules::Rules& rules_;
  Budget& budget_;
  rules::Evaluator evaluator_;
};

/// Takes one copy of each of `taken` out of `parts`; none if one is missing.
std::optional<Parts> without_parts(Parts parts, const Parts& taken);

}  // namespace whowins::play
