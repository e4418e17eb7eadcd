#include "search/solution.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "search/win_or_lose.hpp"

namespace whowins::search {

Parts after_move(const Parts& game, std::size_t index, const Parts& left) {
  const auto moved = game.begin() + static_cast<std::ptrdiff_t>(index);
  Parts result(game.begin(), moved);
  result.insert(result.end(), left.begin(), left.end());
  result.insert(result.end(), moved + 1, game.end());
  return result;
}

Verdict Solution::judge_sum(const Parts& game) {
  Integer total;
  for (const Position& part : game) {
    const Measure value = verdict(part).grundy;
    if (!value.is_known()) return {};
    total = total ^ value.value;
  }
  return {.outcome = Grundy::outcome_of(total), .grundy = Measure::of(total)};
}

void Solution::list_moves(const Position& from, rules::MoveVisitor visit) {
  rules::Evaluator(rules_, budget_).for_each_move(from, visit);
}

bool Solution::for_each_move_to(const Position& from, const Goal& goal, rules::MoveVisitor visit) {
  bool all_known = true;
  list_moves(from, [&](const Parts& target) {
    const Verdict found = judge(target);
    all_known &= goal.grundy ? found.grundy.is_known() : found.outcome != Outcome::unknown;
    const bool meets =
        goal.grundy ? found.grundy == Measure::of(*goal.grundy) : found.outcome == goal.outcome;
    return meets ? visit(target) : Next::proceed;
  });
  return all_known;
}

bool Solution::is_over(const Parts& game) {
  return game.size() == 1 && rules::Evaluator(rules_, budget_).ending(game[0]);
}

bool Solution::for_each_scoring(const Parts& game, FunctionRef<bool(const Integer&)> is_wanted,
                                rules::MoveVisitor visit) {
  rules::Evaluator evaluator(rules_, budget_);
  bool all_known = true;
  Next next = Next::proceed;
  for (std::size_t i = 0; i < game.size() && next == Next::proceed; ++i) {
    evaluator.for_each_move(game[i], [&](const Parts& left) {
      const Parts target = after_move(game, i, left);
      const Measure score = judge(target).score;
      all_known &= score.is_known();
      const bool meets = score.is_known() && is_wanted(evaluator.gain() - score.value);
      return next = meets ? visit(target) : Next::proceed;
    });
  }
  return all_known;
}

bool Solution::for_each_move_in(const Parts& game, Outcome outcome, rules::MoveVisitor visit) {
  if (rules_.has_scores()) {
    const auto leaves_outcome = [&](const Integer& score) {
      return outcome_by_sign(-score) == outcome;
    };
    return for_each_scoring(game, leaves_outcome, visit);
  }
  if (game.size() == 1) return for_each_move_to(game[0], {.outcome = outcome}, visit);

  const Measure total = judge_sum(game).grundy;
  std::vector<std::size_t> order(game.size());
  std::iota(order.begin(), order.end(), 0);
  const bool by_xor = total.is_known() && outcome == Outcome::lose;
  const auto wanted = [&](std::size_t i) { return verdict(game[i]).grundy.value ^ total.value; };
  if (by_xor) {
    // A smaller Grundy value can always be reached, so those parts are tried first.
    std::stable_partition(order.begin(), order.end(),
                          [&](std::size_t i) { return wanted(i) < verdict(game[i]).grundy.value; });
  }
  bool all_known = true;
  Next next = Next::proceed;
  for (const std::size_t i : order) {
    if (by_xor) {
      all_known &= for_each_move_to(game[i], {.grundy = wanted(i)}, [&](const Parts& left) {
        return next = visit(after_move(game, i, left));
      });
    } else {
      rules::Evaluator(rules_, budget_).for_each_move(game[i], [&](const Parts& left) {
        const Parts target = after_move(game, i, left);
        const Outcome found = judge(target).outcome;
        all_known &= found != Outcome::unknown;
        return next = found == outcome ? visit(target) : Next::proceed;
      });
    }
    if (next == Next::stop) break;
  }
  return all_known;
}

std::optional<Parts> Solution::best_move(const Parts& game) {
  const Verdict here = judge(game);
  if (here.outcome == Outcome::unknown || is_over(game)) return std::nullopt;
  if (here.score.is_known()) {
    std::optional<Parts> best;
    const auto is_best = [&](const Integer& score) { return score == here.score.value; };
    for_each_scoring(game, is_best, [&](const Parts& target) {
      best = target;
      return Next::stop;
    });
    return best;
  }
  if (here.outcome == Outcome::lose && !here.turns.is_known()) return std::nullopt;
  std::optional<Parts> best = here.outcome == Outcome::win ? recorded_move(game) : std::nullopt;
  if (best) return best;
  const bool counts_turns = here.turns.is_known() && here.outcome != Outcome::draw;
  for_each_move_in(game, Outcomes::opposite(here.outcome), [&](const Parts& target) {
    if (counts_turns && judge(target).turns != Measure::of(here.turns.value - 1))
      return Next::proceed;
    best = target;
    return target == game ? Next::proceed : Next::stop;  // A draw stays put only if it must.
  });
  return best;
}

std::optional<std::vector<Parts>> Solution::winning_moves(const Parts& game) {
  const Outcome outcome = judge(game).outcome;
  if (outcome == Outcome::unknown) return std::nullopt;
  std::vector<Parts> moves;
  if (outcome != Outcome::win || is_over(game)) return moves;

  Reservation memory(budget_, "the list of winning moves");
  double bytes = 0;
  std::set<Parts> seen;
  const bool all_known = for_each_move_in(game, Outcome::lose, [&](const Parts& target) {
    Parts sorted = target;
    std::sort(sorted.begin(), sorted.end());
    if (!seen.insert(std::move(sorted)).second) return Next::proceed;
    constexpr std::size_t overhead = 80;
    for (const Position& part : target) {
      bytes += static_cast<double>(2 * (overhead + part.size() * sizeof(Integer)));
    }
    memory.resize(bytes += overhead);
    moves.push_back(target);
    return Next::proceed;
  });
  if (!all_known) return std::nullopt;
  std::sort(moves.begin(), moves.end());
  return moves;
}

}  // namespace whowins::search
