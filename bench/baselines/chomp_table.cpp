// Three-row Chomp: counts the losing bars with a table and an early exit.
#include <algorithm>
#include <cstdio>

constexpr int limit = 250;
bool loses[limit + 1][limit + 1][limit + 1];

int main() {
  int lost = 0;
  for (int a = 1; a <= limit; ++a) {
    for (int b = 0; b <= a; ++b) {
      for (int c = 0; c <= b; ++c) {
        bool wins = false;
        for (int k = 1; k < a && !wins; ++k) wins = loses[k][std::min(b, k)][std::min(c, k)];
        for (int k = 0; k < b && !wins; ++k) wins = loses[a][k][std::min(c, k)];
        for (int k = 0; k < c && !wins; ++k) wins = loses[a][b][k];
        loses[a][b][c] = !wins;
        lost += wins ? 0 : 1;
      }
    }
  }
  std::printf("%d\n", lost);
}
