// problems/subtraction.game: a table that stops at the first winning move.
#include <iostream>
#include <vector>

bool wins[1'000'001];

int main() {
  std::ios::sync_with_stdio(false);
  int n, k;
  std::cin >> n >> k;
  std::vector<int> amounts(n);
  for (int& amount : amounts) std::cin >> amount;
  for (int heap = 1; heap <= k; ++heap) {
    for (const int amount : amounts) {
      if (amount <= heap && !wins[heap - amount]) {
        wins[heap] = true;
        break;
      }
    }
  }
  std::cout << (wins[k] ? "First\n" : "Second\n");
}
