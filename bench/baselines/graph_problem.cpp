// problems/graph.game: retrograde analysis.
#include <iostream>
#include <vector>

int main() {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  int n, m;
  std::cin >> n >> m;
  std::vector<std::vector<int>> sources(n + 1);
  std::vector<int> moves_left(n + 1), settled;
  for (int a, b; m > 0 && std::cin >> a >> b; --m) {
    sources[b].push_back(a);
    ++moves_left[a];
  }
  enum Result : char { draw, win, lose };
  std::vector<Result> result(n + 1, draw);
  for (int v = 1; v <= n; ++v) {
    if (moves_left[v] > 0) continue;
    result[v] = lose;
    settled.push_back(v);
  }
  for (std::size_t i = 0; i < settled.size(); ++i) {
    const bool is_lost = result[settled[i]] == lose;
    for (const int source : sources[settled[i]]) {
      if (result[source] != draw || (!is_lost && --moves_left[source] > 0)) continue;
      result[source] = is_lost ? win : lose;
      settled.push_back(source);
    }
  }
  for (int v = 1; v <= n; ++v) {
    std::cout << (result[v] == win ? "Win\n" : result[v] == lose ? "Lose\n" : "Draw\n");
  }
}
