// Subtract-a-square: counts the losing heaps with a forward sieve.
#include <cstdio>

constexpr int limit = 10'000'000;
bool wins[limit + 1];

int main() {
  int lost = 0;
  for (int n = 0; n <= limit; ++n) {
    if (wins[n]) continue;
    ++lost;
    for (int k = 1; k * k <= limit - n; ++k) wins[n + k * k] = true;
  }
  std::printf("%d\n", lost);
}
