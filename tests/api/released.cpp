// A program for the headers of release 0.1.0. It must compile as it is, and exit with 0.
#include <tuple>
#include <whowins/game.hpp>
#include <whowins/judge.hpp>
#include <whowins/stones_game.hpp>

using namespace whowins;

// Its own names, which later headers of the library use too.
struct Query {};
struct Solver {};
struct Table {};
struct Inside {};

int main() {
  [[maybe_unused]] const std::tuple<Query, Solver, Table, Inside> own;
  const std::atomic<bool> stop = false;
  const Limits limits{60.0, 1 << 28, &stop, [](std::uint64_t, std::uint64_t) {}};
  const Options options{true, true, true, 2, Engine::search, limits};
  const Answer expected{Outcome::win, "Second", Sum{{8}}, 5, 2, std::vector<Sum>{{{8}}}, ""};

  Game game = Game::parse("param K in 1..\nposition n\nmove (n - k) for k in 1..K", "mine");
  const Answer answer = game.set("K", 3).solve({10}, options);
  bool is_right = answer.winner == expected.winner && answer.move == expected.move &&
                  answer.turns == expected.turns && answer.grundy == expected.grundy &&
                  answer.moves == expected.moves && game.warnings().empty();
  is_right &= game.solve_sum({{1}, {5}}).outcome == Outcome::lose;
  is_right &=
      Game::load("subtraction").set_list("S", {2}).solve_all({{{1}}, {{2}}})[1].move == Sum{{0}};
  is_right &= Error(Error::Kind::limit, "why").kind() == Error::Kind::limit;
  is_right &= judge::cow_checkers(4, 6).move->x == 3 && StonesGame().winner(5, 1, 2, 2) == "Romeo";
  return is_right ? 0 : 1;
}
