// problems/intervals.game: the Grundy value of each stretch.
#include <iostream>
#include <utility>
#include <vector>

constexpr int last = 200;
int value[last + 1][last + 1], last_seen[1024];

int main() {
  std::ios::sync_with_stdio(false);
  int cases, stamp = 0;
  for (std::cin >> cases; cases > 0; --cases) {
    int n;
    std::cin >> n;
    std::vector<std::pair<int, int>> intervals(n);
    for (auto& [a, b] : intervals) std::cin >> a >> b;
    for (int l = last; l >= 1; --l) {
      for (int r = l + 1; r <= last; ++r) {
        ++stamp;
        for (const auto& [a, b] : intervals) {
          if (l <= a && b <= r) last_seen[value[l][a] ^ value[b][r]] = stamp;
        }
        int least = 0;
        while (last_seen[least] == stamp) ++least;
        value[l][r] = least;
      }
    }
    std::cout << (value[1][last] != 0 ? "First\n" : "Second\n");
  }
}
