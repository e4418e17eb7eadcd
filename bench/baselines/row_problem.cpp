// problems/row.game: the usual table over intervals.
#include <algorithm>
#include <iostream>

long long a[3000], score[3001][3001];

int main() {
  std::ios::sync_with_stdio(false);
  int n;
  std::cin >> n;
  for (int i = 0; i < n; ++i) std::cin >> a[i];
  for (int l = n - 1; l >= 0; --l) {
    for (int r = l + 1; r <= n; ++r) {
      score[l][r] = std::max(a[l] - score[l + 1][r], a[r - 1] - score[l][r - 1]);
    }
  }
  std::cout << score[0][n] << '\n';
}
