// Cow Checkers (USACO 2011 US Open, Luogu P3024), which is Wythoff's game.
// The player to move loses exactly when min(x, y) = floor(|x - y| * phi).
// Exact for coordinates below 2^31.
#include <algorithm>
#include <cstdio>

// Whether x <= d * phi, in integers: phi is the positive root of t^2 - t - 1.
static bool at_most_times_phi(long long x, long long d) { return x * (x - d) <= d * d; }

int main() {
  long long width = 0, height = 0, games = 0, x = 0, y = 0;
  if (std::scanf("%lld %lld %lld", &width, &height, &games) != 3) return 1;
  while (games-- > 0 && std::scanf("%lld %lld", &x, &y) == 2) {
    const long long low = std::min(x, y), d = std::max(x, y) - low;
    const bool loses = at_most_times_phi(low, d) && !at_most_times_phi(low + 1, d);
    std::puts(loses ? "Farmer John" : "Bessie");
  }
}
