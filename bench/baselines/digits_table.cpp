// The cow digit game: counts the losing numbers with a table.
#include <algorithm>
#include <cstdio>

constexpr int limit = 10'000'000;
bool wins[limit + 1];

int main() {
  int lost = 1;
  for (int n = 1; n <= limit; ++n) {
    int largest = 0;
    int smallest = 9;
    for (int rest = n; rest > 0; rest /= 10) {
      largest = std::max(largest, rest % 10);
      if (rest % 10 > 0) smallest = std::min(smallest, rest % 10);
    }
    wins[n] = !wins[n - largest] || !wins[n - smallest];
    lost += wins[n] ? 0 : 1;
  }
  std::printf("%d\n", lost);
}
