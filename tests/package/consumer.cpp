#include <whowins/judge.hpp>
#include <whowins/stones_game.hpp>

int main() {
  const auto answer = whowins::judge::cow_checkers(4, 6);
  const bool cow_is_right = answer.move && answer.move->x == 3 && answer.move->y == 5;
  return cow_is_right && StonesGame().winner(5, 5, 2, 3) == "Strangelet" ? 0 : 1;
}
