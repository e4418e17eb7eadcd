// Cow Checkers with no formula: the losing pairs, built one by one.
#include <algorithm>
#include <cstdio>
#include <vector>

int main() {
  int width = 0;
  int height = 0;
  int games = 0;
  if (std::scanf("%d %d %d", &width, &height, &games) != 3) return 1;
  const int size = std::max(width, height);
  std::vector<int> partner(size, -1);
  for (int low = 0, gap = 0; low < size; ++low) {
    if (partner[low] >= 0) continue;
    const int high = low + gap++;
    partner[low] = high;
    if (high < size) partner[high] = low;
  }
  for (int x = 0, y = 0; games-- > 0 && std::scanf("%d %d", &x, &y) == 2;) {
    std::puts(partner[x] == y ? "Farmer John" : "Bessie");
  }
}
