// The game of bench/games/bit-mask.game: counts the losing rows with a table and an early exit.
#include <cstdio>

constexpr int cells = 23;
bool wins[1 << cells];

int main() {
  int lost = 0;
  for (int row = 0; row < 1 << cells; ++row) {
    bool won = false;
    for (int i = 0; i < cells && !won; ++i) won = (row >> i & 1) != 0 && !wins[row ^ 1 << i];
    for (int i = 0; i < cells - 1 && !won; ++i) won = (row >> i & 3) == 3 && !wins[row ^ 3 << i];
    wins[row] = won;
    lost += won ? 0 : 1;
  }
  std::printf("%d\n", lost);
}
