// problems/mask.game: a table over the sets of cards taken.
#include <algorithm>
#include <climits>
#include <iostream>

long long worth[20][20], score[1 << 20];

int main() {
  std::ios::sync_with_stdio(false);
  int n;
  std::cin >> n;
  for (int turn = 0; turn < n; ++turn) {
    for (int i = 0; i < n; ++i) std::cin >> worth[turn][i];
  }
  for (int taken = (1 << n) - 2; taken >= 0; --taken) {
    const int turn = __builtin_popcount(taken);
    long long best = LLONG_MIN;
    for (int i = 0; i < n; ++i) {
      if ((taken >> i & 1) == 0) best = std::max(best, worth[turn][i] - score[taken | 1 << i]);
    }
    score[taken] = best;
  }
  std::cout << score[0] << '\n';
}
