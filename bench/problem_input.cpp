// problem_input NAME: prints a largest input of problems/NAME.game, the same each time.
#include <algorithm>
#include <cstdio>
#include <random>
#include <string>

namespace {

std::mt19937_64 generator(1);

long between(long low, long high) {
  return low + static_cast<long>(generator() % (high - low + 1));
}

void print_row(int count, long highest) {
  for (int i = 1; i <= count; ++i)
    std::printf("%ld%c", between(1, highest), i < count ? ' ' : '\n');
}

}  // namespace

int main(int argc, char** argv) {
  const std::string name = argc == 2 ? argv[1] : "";
  if (name == "row") {
    std::puts("3000");
    print_row(3000, 1'000'000'000);
  } else if (name == "subtraction") {
    std::puts("100 1000000");
    print_row(100, 5000);
  } else if (name == "intervals") {
    std::puts("20");
    for (int game = 0; game < 20; ++game) {
      std::puts("500");
      for (int i = 0; i < 500; ++i) {
        const long left = between(1, 199);
        std::printf("%ld %ld\n", left, between(left + 1, std::min(left + 40, 200L)));
      }
    }
  } else if (name == "mask") {
    std::puts("20");
    for (int turn = 0; turn < 20; ++turn) print_row(20, 1'000'000'000);
  } else if (name == "graph") {
    std::puts("70000 200000");  // With about three arcs to a vertex, all three results are common.
    for (int arc = 0; arc < 200'000; ++arc) print_row(2, 70'000);
  } else {
    return 2;
  }
}
