#include <iostream>
#include <whowins/solver.hpp>

using namespace whowins;

int main() {
  const Game game = Game::load("cow-checkers");
  Solver solver(game);

  const Query start{{{4, 6}}};
  const Answer answer = solver.solve(start, {.turns = true});
  std::cout << answer.winner << " in " << *answer.turns << ": " << to_text(*answer.move) << '\n';

  solver.solve_each(Batch::parse(game, "x,y\n3,5\n5,5\n"), {}, [](auto& query, auto& result) {
    std::cout << to_text(query.position) << ' ' << to_string(result.outcome) << '\n';
  });

  const Ranges board = Ranges::parse(game, {"x=0..999", "y=0..999"});
  std::cout << solver.table(board, {.only = Outcome::lose, .count = true}).sum << " losses\n";

  std::cout << solver.legal_moves(start).first.size() << " moves\n";
  const Query next{solver.read_move(start, "4 2"), 2};
  std::cout << "then " << to_text(*solver.advise(next).move) << '\n';

  const Proof proof = solver.prove();
  std::cout << to_string(solver.verify(proof.certificate()).status) << '\n';
  std::cout << solver.prove(Claim{.lose = "x + y == 0"}).statement << '\n';

  try {
    Game::parse("position n\nmove (m - 1)");
  } catch (const Error& error) {
    std::cout << error.source() << ':' << error.line() << ':' << error.column() << '\n';
  }
}
