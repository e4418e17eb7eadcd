#pragma once

#include <gmpxx.h>

#include <optional>

#include "whowins/error.hpp"
#include "whowins/outcome.hpp"

/// Two contest problems in closed form. Each call takes integers of any size and costs a fixed
/// number of exact arithmetic operations. docs/closed-forms.md has the proofs.
namespace whowins::judge {

struct Square {
  mpz_class x;
  mpz_class y;
};

struct CowCheckersAnswer {
  Outcome outcome = Outcome::unknown;  ///< `win` or `lose`, for Bessie, who moves first.
  std::optional<Square> move;          ///< Where a winning move goes. Absent after `lose`.
};

/// Cow Checkers (Wythoff's game) with the piece at (x, y). Throws `Error` when either is negative.
///
///     cow_checkers(4, 6)  // win, by moving to (3, 5)
CowCheckersAnswer cow_checkers(const mpz_class& x, const mpz_class& y);

/// The stones from `first` to `last`, both included, numbered from 1.
struct Block {
  mpz_class first;
  mpz_class last;
};

struct StonesAnswer {
  Outcome outcome = Outcome::unknown;  ///< `win`, `lose` or `draw`, for Romeo, who moves first.
  std::optional<Block> move;  ///< What to reverse to win or to keep the draw. Absent after `lose`.
};

/// StonesGame: `n` stones, the white one at `m`, moves that reverse `k` of them, and the goal `l`.
/// Throws `Error` when `m`, `k` or `l` is outside 1..n, or when `m == l`.
///
///     stones(5, 1, 2, 2)  // win, by reversing the stones 1 to 2
StonesAnswer stones(const mpz_class& n, const mpz_class& m, const mpz_class& k, const mpz_class& l);

}  // namespace whowins::judge
