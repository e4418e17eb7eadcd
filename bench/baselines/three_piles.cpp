// Project Euler 260: a loop over sorted triples, with one flag for each line.
#include <cstdio>

constexpr int limit = 1000;
bool one[limit + 1][limit + 1], two[limit + 1][limit + 1], all[limit + 1][limit + 1];

int main() {
  long long total = 0;
  for (int x = 0; x <= limit; ++x) {
    for (int y = x; y <= limit; ++y) {
      if (one[x][y]) continue;
      for (int z = y; z <= limit; ++z) {
        if (one[y][z] || one[x][z] || two[y - x][z] || two[z - y][x] || two[z - x][y] ||
            all[y - x][z - x]) {
          continue;
        }
        total += x + y + z;
        one[x][y] = one[y][z] = one[x][z] = true;
        two[y - x][z] = two[z - y][x] = two[z - x][y] = all[y - x][z - x] = true;
        break;
      }
    }
  }
  std::printf("%lld\n", total);
}
