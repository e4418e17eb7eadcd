// Grundy's game: prints each heap's value, trying all splits.
#include <cstdio>

constexpr int limit = 200'000;
int value[limit + 1], last_seen[1024];

int main() {
  std::puts("0 0");
  for (int n = 1; n <= limit; ++n) {
    for (int a = 1; 2 * a < n; ++a) last_seen[value[a] ^ value[n - a]] = n;
    while (last_seen[value[n]] == n) ++value[n];
    std::printf("%d %d\n", n, value[n]);
  }
}
