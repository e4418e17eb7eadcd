#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "whowins/outcome.hpp"

/// Both games played out move by move, with no formula.
namespace whowins::test {

/// `[x][y]` is the outcome with the piece there, for both up to `last`.
inline std::vector<std::vector<Outcome>> play_cow_checkers(int last) {
  std::vector board(last + 1, std::vector(last + 1, Outcome::lose));
  for (int x = 0; x <= last; ++x) {
    for (int y = 0; y <= last; ++y) {
      for (int step = 1; step <= std::max(x, y) && board[x][y] == Outcome::lose; ++step) {
        if ((step <= x && board[x - step][y] == Outcome::lose) ||
            (step <= y && board[x][y - step] == Outcome::lose) ||
            (step <= x && step <= y && board[x - step][y - step] == Outcome::lose)) {
          board[x][y] = Outcome::win;
        }
      }
    }
  }
  return board;
}

/// Where the white stone lies after reversing the stones `first` to `last` of a row of `n`.
inline int reverse_stones(int n, int white, int first, int last) {
  std::string row(n + 1, 'b');
  row[white] = 'w';
  std::reverse(row.begin() + first, row.begin() + last + 1);
  return static_cast<int>(row.find('w'));
}

/// `[m]` is the outcome with the white stone there. What stays undecided is a draw.
inline std::vector<Outcome> play_stones(int n, int k, int l) {
  std::vector<std::vector<int>> targets(n + 1);
  for (int first = 1; first + k - 1 <= n; ++first) {
    for (int m = first; m < first + k; ++m) {
      targets[m].push_back(reverse_stones(n, m, first, first + k - 1));
    }
  }
  std::vector outcomes(n + 1, Outcome::draw);
  outcomes[l] = Outcome::lose;
  for (bool changed = true; changed;) {
    changed = false;
    for (int m = 1; m <= n; ++m) {
      if (outcomes[m] != Outcome::draw) continue;
      bool some_lose = false;
      bool all_win = true;
      for (const int target : targets[m]) {
        some_lose = some_lose || outcomes[target] == Outcome::lose;
        all_win = all_win && outcomes[target] == Outcome::win;
      }
      if (!some_lose && !all_win) continue;
      outcomes[m] = some_lose ? Outcome::win : Outcome::lose;
      changed = true;
    }
  }
  return outcomes;
}

/// Calls `visit(n, m, k, l, outcomes)` for every valid case with N up to `longest`.
template <typename Visit>
void for_each_stones_case(int longest, const Visit& visit) {
  for (int n = 2; n <= longest; ++n) {
    for (int k = 1; k <= n; ++k) {
      for (int l = 1; l <= n; ++l) {
        const std::vector<Outcome> outcomes = play_stones(n, k, l);
        for (int m = 1; m <= n; ++m) {
          if (m != l) visit(n, m, k, l, outcomes);
        }
      }
    }
  }
}

}  // namespace whowins::test
