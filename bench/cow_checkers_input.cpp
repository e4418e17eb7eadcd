// Prints a million Cow Checkers games on the judge's largest board. Half are anywhere, and half are
// on or beside a losing square, so that the answers cannot be predicted.
#include <cstdio>
#include <random>
#include <utility>

int main() {
  constexpr unsigned long side = 1'000'000;
  constexpr unsigned long widest_losing_gap = 381'000;
  constexpr int games = 1'000'000;
  std::mt19937 random(1);
  std::printf("%lu %lu\n%d\n", side, side, games);
  for (int game = 0; game < games; ++game) {
    unsigned long x = random() % side;
    unsigned long y = random() % side;
    if (random() % 2 == 0) {
      const unsigned long gap = random() % widest_losing_gap;
      x = gap * 1'346'269 / 832'040 + random() % 2;
      y = x + gap;
    }
    if (random() % 2 == 0) std::swap(x, y);
    std::printf("%lu %lu\n", x, y);
  }
}
