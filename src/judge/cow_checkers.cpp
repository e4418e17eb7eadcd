// Cow Checkers in closed form (Wythoff, 1907).
//
// The player to move loses exactly where the smaller coordinate is floor(d * phi), with d the
// difference of the two. Each row, column and diagonal holds one such square, so no move joins
// two of them, and every other square reaches one: see docs/closed-forms.md.
//
// Cost: four multiplications for the outcome, and at most three square roots for a move.
// Test: tests/judge/closed_forms_test.cpp, against moving the piece on a 300 x 300 board.

#include "judge/cow_checkers.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "core/error.hpp"
#include "whowins/judge.hpp"

namespace whowins::judge {
namespace {

/// Whether x <= d * phi, since phi is the positive root of t^2 - t - 1.
template <typename Number>
bool at_most_times_phi(const Number& x, const Number& d) {
  return x * (x - d) <= d * d;
}

/// Whether low <= d * phi < low + 1. Written without branches, which random games would defeat.
template <typename Number>
bool is_cold(const Number& low, const Number& d) {
  return at_most_times_phi<Number>(low, d) != at_most_times_phi<Number>(low + 1, d);
}

bool is_cold_square(const Integer& x, const Integer& y) {
  if (x.is_word() && y.is_word()) {
    return is_cold<__int128_t>(std::min(x.word(), y.word()), std::abs(x.word() - y.word()));
  }
  return is_cold(std::min(x, y).to_mpz(), abs(x - y).to_mpz());
}

Integer floor_times_phi(const Integer& d) {
  return (d + Integer(mpz_class(sqrt((5 * d * d).to_mpz())))) / 2;
}

/// The y for which (x, y) is cold.
Integer partner(const Integer& x) {
  const Integer smaller_members = floor_times_phi(x + 1) - (x + 1);  // Among 1..x.
  return floor_times_phi(smaller_members) == x ? x + smaller_members : smaller_members;
}

/// A cold square that can be reached from (low, high), which is not cold.
Square winning_move(const Integer& low, const Integer& high) {
  const Integer d = high - low;
  const Integer on_diagonal = floor_times_phi(d);
  if (on_diagonal < low) return {on_diagonal.to_mpz(), (on_diagonal + d).to_mpz()};
  return {low.to_mpz(), partner(low).to_mpz()};
}

}  // namespace

Outcome cow_checkers_outcome(const Integer& x, const Integer& y) {
  return is_cold_square(x, y) ? Outcome::lose : Outcome::win;
}

CowCheckersAnswer cow_checkers(const mpz_class& x, const mpz_class& y) {
  if (x < 0 || y < 0) throw bad_input("the piece is off the board: X and Y cannot be negative");
  const Integer low(std::min(x, y));
  const Integer high(std::max(x, y));
  if (cow_checkers_outcome(low, high) == Outcome::lose) return {Outcome::lose, std::nullopt};
  Square move = winning_move(low, high);
  if (x > y) move.x.swap(move.y);
  return {Outcome::win, std::move(move)};
}

}  // namespace whowins::judge
