#include <iostream>
#include <whowins/game.hpp>

int main() {
  whowins::Game game = whowins::Game::parse(R"(
    param K in 1..
    position n
    move (n - k) for k in 1..K)");
  const whowins::Answer answer = game.set("K", 3).solve({10});
  std::cout << answer.winner << " wins: move to " << answer.move->at(0).at(0) << '\n';
}
