// The divisor game: counts the losing numbers with a table, trial division and an early exit.
#include <cstdio>

constexpr int limit = 1'000'000;
bool wins[limit + 1];

int main() {
  int lost = 0;
  for (int n = 1; n <= limit; ++n) {
    for (int d = 1; d < n && d * d <= n && !wins[n]; ++d) {
      if (n % d == 0) wins[n] = !wins[n - d] || (d > 1 && !wins[n - n / d]);
    }
    lost += wins[n] ? 0 : 1;
  }
  std::printf("%d\n", lost);
}
