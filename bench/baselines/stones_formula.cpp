// StonesGame by its closed form: N, M, K and L are the arguments.
#include <cstdio>
#include <string>

#include "../../submissions/stones_game.cpp"  // NOLINT(bugprone-suspicious-include)

int main(int count, char** words) {
  if (count != 5) return 1;
  const auto number = [&](int i) { return std::stoi(words[i]); };
  std::puts(StonesGame().winner(number(1), number(2), number(3), number(4)).c_str());
}
