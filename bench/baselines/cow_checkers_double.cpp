// The usual contest program for Cow Checkers: scanf, the golden ratio as a double, puts.
#include <cmath>
#include <cstdio>
#include <utility>

int main() {
  const double phi = (1 + std::sqrt(5.0)) / 2;
  int width = 0, height = 0, games = 0, x = 0, y = 0;
  if (std::scanf("%d %d %d", &width, &height, &games) != 3) return 1;
  while (games-- > 0 && std::scanf("%d %d", &x, &y) == 2) {
    if (x > y) std::swap(x, y);
    std::puts(static_cast<int>((y - x) * phi) == x ? "Farmer John" : "Bessie");
  }
}
