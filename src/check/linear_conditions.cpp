// The conditions of docs/proofs.md, each as the set of states that break it. They are sound by
// induction on the length of play, or on the rank. Tested in tests/proof/soundness_test.cpp.

#include "check/linear_conditions.hpp"

namespace whowins::check {

IntegerSet outcome_faults(const LinearGame& game, const IntegerSet& lost, const IntegerSet& drawn) {
  const IntegerSet not_won = (lost | drawn).simplified();
  const IntegerSet can_win = game.before(lost).simplified();
  const IntegerSet can_draw = game.before(drawn).simplified();
  return (lost & drawn) | (game.over_lost - lost) | (game.over_drawn - drawn) |
         (game.over_won & not_won) | (not_won & can_win) | (lost & can_draw) |
         (game.playing - not_won - can_win) | ((drawn & game.playing) - can_draw);
}

IntegerSet grundy_faults(const LinearGame& game, const IntegerSet& values) {
  const std::size_t own = game.width();
  const IntegerSet reached = game.before(values).simplified();
  const IntegerSet smaller =
      values.with_free(own + 1, 1)
          .where({.non_negative = {term(own + 1), term(own, 1, -1) - term(own + 1)}})
          .without(own, 1);
  const IntegerSet negative = values.where({.non_negative = {term(own, -1, -1)}});
  return (negative | (values & reached) | (smaller - reached)).without(own, 1);
}

IntegerSet rank_faults(const LinearGame& game, const IntegerSet& ranks) {
  const std::size_t own = game.width();
  // A state, and each number above the rank of some lost state that it can reach.
  const IntegerSet answered = game.before(ranks)
                                  .with_free(own + 1, 1)
                                  .where({.non_negative = {term(own + 1, 1, -1) - term(own)}})
                                  .without(own, 1);
  const IntegerSet unanswered = game.playing.with_free(own, 1) - answered.simplified();
  const IntegerSet negative = ranks.where({.non_negative = {term(own, -1, -1)}});
  return (negative | (ranks & game.before(unanswered))).without(own, 1);
}

Layer next_layer(const LinearGame& game, const Layer& last, const IntegerSet& open) {
  const IntegerSet can_win = game.before(last.lost).simplified();
  Layer next{.won = (can_win & open).simplified(), .lost = open.none()};
  const IntegerSet in_danger = (game.before(last.won).simplified() & open) - can_win;
  if (!in_danger.is_empty()) next.lost = (in_danger - game.before(open).simplified()).simplified();
  return next;
}

}  // namespace whowins::check
