// Tested in tests/proof/where_grundy_test.cpp.
#include "check/nim_heap.hpp"

#include <algorithm>

#include "check/subject.hpp"
#include "check/term.hpp"

namespace whowins::check {

rules::Rules beside_nim_heap(rules::Rules game, const Integer& size) {
  if (size < 0 || game.why_no_grundy() || game.has_splits())
    throw Rejected("these rules cannot be played beside a Nim heap");
  if (size == 0) return game;
  const auto add_name = [&](std::string name) {
    while (std::ranges::count(game.variable_names, name) > 0 || game.definitions.contains(name))
      name += '_';
    game.variable_names.push_back(name);
    return game.variable_names.size() - 1;
  };
  const rules::Slot heap = add_name("nim_heap");
  const rules::Slot left = add_name("nim_left");

  // An ending stops only the game's own moves.
  std::vector<rules::Clause> is_open;
  for (const rules::Ending& ending : std::exchange(game.endings, {}))
    is_open.push_back({rules::Clause::Kind::condition, 0, (!Term(ending.condition)).expr});
  for (rules::MoveRule& move : game.moves) {
    move.clauses.insert(move.clauses.begin(), is_open.begin(), is_open.end());
    move.parts[0].push_back(rules::variable(heap));
  }
  const rules::Expr smaller =
      rules::make(rules::Op::range,
                  {rules::number(0), (Term(rules::variable(heap)) - 1).expr, rules::number(1)});
  rules::MoveRule take{{}, {{}}, {{rules::Clause::Kind::loop, left, smaller}}};
  for (const rules::Declaration& name : game.coordinates)
    take.parts[0].push_back(rules::variable(name.slot, {}, name.type()));
  take.parts[0].push_back(rules::variable(left));
  game.moves.push_back(std::move(take));
  game.coordinates.push_back({.name = game.variable_names[heap],
                              .slot = heap,
                              .lowest = rules::number(0),
                              .highest = rules::number(size)});
  game.start.reset();
  game.problem = nullptr;
  return game;
}

}  // namespace whowins::check
