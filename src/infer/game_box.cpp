// The positions of a game are drawn as the input of a problem that reads each name. A search solves
// much more than it is asked, so a play from the position gives further examples for nothing.
// Tested in tests/infer/.
#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "infer/box.hpp"
#include "rules/parser.hpp"
#include "search/engines.hpp"

namespace whowins::infer {
namespace {

rules::Rules as_a_problem(rules::Rules game, const std::string& promise, Budget& budget) {
  rules::Problem problem;
  // Unlike words, a method's arguments can spell empty text.
  problem.method = {rules::Method::Returns::boolean, "", ""};
  for (const auto* names : {&game.parameters, &game.coordinates}) {
    for (const rules::Declaration& name : *names) {
      problem.header.push_back(
          {rules::Field::Role::parameter, name, std::vector(name.lengths.size(), false)});
    }
  }
  if (!promise.empty()) {
    const rules::Expr condition = rules::parse_expression(promise, "promise", game, budget);
    problem.promises.push_back({condition->place, condition});
  }
  game.problem = std::make_shared<const rules::Problem>(std::move(problem));
  return game;
}

class GameBox : public Box {
 public:
  GameBox(const rules::Rules& unbound, rules::Arguments given, rules::Rules game, Result result)
      : Box(std::move(game)), unbound_(unbound), given_(std::move(given)), result_(result) {}

  std::vector<Example> solve(const Values& values, stress::Random& random,
                             Budget& budget) override {
    const std::optional<rules::Rules> bound = bound_by(values, budget);
    if (!bound) return {};
    std::vector<Datum> coordinates;
    for (const rules::Declaration& name : bound->coordinates)
      coordinates.push_back(values[place_of(name)]);
    Position position = rules::pack(coordinates, *bound);
    rules::Evaluator evaluator(*bound, budget);
    if (!evaluator.in_range(position)) return {};
    const search::Request request{
        .games = {{position}},
        .needs = {.move = true, .grundy = result_ == Result::grundy, .score = bound->has_scores()}};
    const search::Solved solved = search::solve(*bound, request, budget);
    std::vector<Example> examples;
    constexpr std::size_t longest_play = 4;
    while (examples.size() < longest_play) {
      const Verdict verdict = solved.solution->verdict(position);
      const std::optional<Integer> answer = answer_in(verdict);
      if (!answer && examples.empty()) throw over_limit("the result is not known");
      if (!answer) break;
      Example& example = examples.emplace_back(Example{values, *answer});
      coordinates = rules::unpack(position, *bound);
      for (std::size_t i = 0; i < coordinates.size(); ++i)
        example.values[place_of(bound->coordinates[i])] = coordinates[i];
      try {
        const auto next = next_from(position, verdict, *solved.solution, evaluator, random);
        if (!next) break;
        position = *next;
      } catch (const OutOfSteps&) {
        break;
      }
    }
    return examples;
  }

  [[nodiscard]] std::unique_ptr<Box> changed(Change change) const override {
    rules::Rules game = rules_;
    for (rules::MoveRule& move : game.moves) move.change_expressions(change);
    for (rules::Ending& ending : game.endings) ending.change_expressions(change);
    return std::make_unique<GameBox>(unbound_, given_, std::move(game), result_);
  }

 private:
  std::optional<rules::Rules> bound_by(const Values& values, Budget& budget) const try {
    rules::Arguments drawn;
    for (const rules::Declaration& name : rules_.parameters)
      drawn[name.name] = pack_argument(values[place_of(name)]);
    if (!given_.empty() && !drawn.empty()) {
      // The range of a parameter that is given may depend on these.
      rules::Arguments all = drawn;
      all.insert(given_.begin(), given_.end());
      rules::bind_some(unbound_, all, budget);
    }
    return rules::bind(rules_, drawn, budget);
  } catch (const rules::OutOfRange&) {
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Integer> answer_in(const Verdict& verdict) const {
    if (verdict.outcome == Outcome::unknown) return std::nullopt;
    if (result_ == Result::outcome)
      return verdict.outcome == Outcome::win ? 1 : verdict.outcome == Outcome::lose ? -1 : 0;
    const Measure& measure = result_ == Result::grundy ? verdict.grundy : verdict.score;
    if (!measure.is_known() && !measure.is_unknown())
      throw bad_input("there are no Grundy values: play can go on for ever");
    return measure.is_known() ? std::optional(measure.value) : std::nullopt;
  }

  /// A part of what a winning move leaves, or else any move.
  static std::optional<Position> next_from(const Position& position, const Verdict& verdict,
                                           search::Solution& solution, rules::Evaluator& evaluator,
                                           stress::Random& random) {
    if (evaluator.ending(position)) return std::nullopt;
    std::optional<Parts> move;
    if (verdict.outcome == Outcome::win) {
      move = solution.best_move({position});
    } else {
      constexpr std::size_t most_moves = 50;
      std::size_t count = 0;
      evaluator.for_each_move(position, [&](const Parts& parts) {
        if (random.below(++count) == 0) move = parts;
        return count < most_moves ? Next::proceed : Next::stop;
      });
    }
    return move && !move->empty() ? std::optional(move->back()) : std::nullopt;
  }

  const rules::Rules& unbound_;
  rules::Arguments given_;
  Result result_;
};

}  // namespace

rules::Rules with_given(const rules::Rules& unbound, rules::Arguments& arguments, Budget& budget) {
  const rules::Rules game = rules::bind_some(unbound, arguments, budget);
  const std::size_t given = arguments.size();
  for (const rules::Declaration& parameter : game.parameters) {
    const rules::Expr& items = parameter.default_value;
    const auto is_used = [&](const rules::Declaration& other) {
      return mentions(items, other.slot);
    };
    if (parameter.is_list() && items && std::ranges::none_of(game.parameters, is_used))
      arguments[parameter.name] = pack_argument(rules::Evaluator(game, budget).datum(items));
  }
  return arguments.size() == given ? game : rules::bind_some(unbound, arguments, budget);
}

std::unique_ptr<Box> game_box(const rules::Rules& unbound, const rules::Arguments& arguments,
                              Result result, const std::string& promise, Budget& budget) {
  rules::Arguments given = arguments;
  rules::Rules game = as_a_problem(with_given(unbound, given, budget), promise, budget);
  return std::make_unique<GameBox>(unbound, std::move(given), std::move(game), result);
}

}  // namespace whowins::infer
