// StonesGame in closed form.
//
// Every move can be undone, so a game that is not decided within two moves is a draw. The places
// that one move reaches are every second place of an interval, so Romeo's leftmost and rightmost
// moves stand for all of his moves: see docs/closed-forms.md.
//
// Cost: a few dozen additions and comparisons.
// Test: tests/judge/closed_forms_test.cpp, against reversing the stones of every row up to 30.

#include "judge/stones.hpp"

#include <algorithm>
#include <optional>

#include "core/error.hpp"
#include "judge/number_reader.hpp"
#include "whowins/judge.hpp"
#include "whowins/stones_game.hpp"

namespace whowins::judge {
namespace {

/// A row of `n` stones. A move is named by the first of the `k` stones that it reverses.
struct Row {
  const Integer& n;
  const Integer& k;

  [[nodiscard]] Integer leftmost_move(const Integer& white) const {
    return std::max<Integer>(1, white - k + 1);
  }
  [[nodiscard]] Integer rightmost_move(const Integer& white) const {
    return std::min(white, n - k + 1);
  }
  [[nodiscard]] Integer after(const Integer& move, const Integer& white) const {
    return 2 * move + k - 1 - white;
  }
  [[nodiscard]] std::optional<Integer> move_between(const Integer& from, const Integer& to) const {
    const Integer doubled = from + to - k + 1;
    Integer move = doubled / 2;
    if (doubled % 2 != 0 || move < leftmost_move(from) || move > rightmost_move(from)) return {};
    return move;
  }
};

struct Play {
  Outcome outcome;
  std::optional<Integer> move;
};

void require_in_row(const char* name, const Integer& value, const Integer& n) {
  if (value >= 1 && value <= n) return;
  throw bad_input("{} = {} is outside 1..N, with N = {}", name, shown(value), shown(n));
}

Play best_play(const Integer& n, const Integer& m, const Integer& k, const Integer& l) {
  require_in_row("M", m, n);
  require_in_row("K", k, n);
  require_in_row("L", l, n);
  if (m == l) throw bad_input("M = L = {}, but the white stone cannot start at its goal", shown(m));

  const Row row{n, k};
  if (const std::optional<Integer> move = row.move_between(m, l)) return {Outcome::win, move};
  for (const Integer& move : {row.leftmost_move(m), row.rightmost_move(m)}) {
    if (!row.move_between(row.after(move, m), l)) return {Outcome::draw, move};
  }
  return {Outcome::lose, std::nullopt};
}

}  // namespace

Outcome stones_outcome(const Integer& n, const Integer& m, const Integer& k, const Integer& l) {
  return best_play(n, m, k, l).outcome;
}

StonesAnswer stones(const mpz_class& n, const mpz_class& m, const mpz_class& k,
                    const mpz_class& l) {
  const Play play = best_play(Integer(n), Integer(m), Integer(k), Integer(l));
  if (!play.move) return {play.outcome, std::nullopt};
  const mpz_class first = play.move->to_mpz();
  return {play.outcome, Block{first, first + k - 1}};
}

}  // namespace whowins::judge

std::string StonesGame::winner(int N, int M, int K, int L) {
  return std::string(whowins::judge::stones_winner(whowins::judge::stones_outcome(N, M, K, L)));
}
