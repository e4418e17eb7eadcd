// Fibonacci nim: counts the losing positions with a table and an early exit.
#include <algorithm>
#include <cstdio>

constexpr int limit = 4000;
bool loses[limit + 1][limit + 1];

int main() {
  int lost = 0;
  for (int n = 0; n <= limit; ++n) {
    for (int m = 0; m <= limit; ++m) {
      bool wins = false;
      for (int k = 1; k <= std::min(n, m) && !wins; ++k)
        wins = loses[n - k][std::min(2 * k, n - k)];
      loses[n][m] = !wins;
      lost += wins ? 0 : 1;
    }
  }
  std::printf("%d\n", lost);
}
