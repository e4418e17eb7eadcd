// Each answer is the judge's, for a problem that prints just what is asked. Tested in tests/infer/.
#include <utility>

#include "infer/box.hpp"
#include "problem/judge.hpp"
#include "stress/answers.hpp"

namespace whowins::infer {
namespace {

rules::Rules printing(rules::Rules rules, const rules::Expr& value) {
  rules::Problem problem = *rules.problem;
  problem.method.reset();
  problem.outputs = {{value->place, {value}}};
  rules.problem = std::make_shared<const rules::Problem>(std::move(problem));
  return rules;
}

class ProblemBox : public Box {
 public:
  ProblemBox(const rules::Rules& rules, const rules::Expr& value)
      : Box(rules), asked_(printing(rules, value)), solver_(asked_, Engine::search, 1) {}

  std::vector<Example> solve(const Values& values, stress::Random& random,
                             Budget& budget) override {
    std::vector<Example> examples{example_at(values, budget)};
    if (examples[0].answer <= 0 || random.below(2) == 0) return examples;
    try {
      const auto moved =
          stress::after_a_winning_move({input_with(values), ""}, maker_, solver_, budget);
      if (moved) examples.push_back(example_at(values_in(moved->values), budget));
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::limit) throw;
    }
    return examples;
  }

  [[nodiscard]] std::unique_ptr<Box> changed(Change change) const override {
    rules::Rules other = rules_;
    for (rules::MoveRule& move : other.moves) move.change_expressions(change);
    for (rules::Ending& ending : other.endings) ending.change_expressions(change);
    if (other.start) other.start->change_expressions(change);
    for (rules::Declaration& parameter : other.parameters) {
      if (parameter.default_value) parameter.default_value = change(parameter.default_value);
    }
    return std::make_unique<ProblemBox>(other, change(asked_.problem->outputs[0].values[0]));
  }

 private:
  Example example_at(const Values& values, Budget& budget) {
    std::string line =
        problem::answer(solver_, input_with(values), "an input that was tried", budget);
    line.pop_back();
    return {values, Integer(mpz_class(line))};
  }

  rules::Rules asked_;
  solve::Solver solver_;
};

}  // namespace

std::unique_ptr<Box> problem_box(const rules::Rules& rules, const Question& question) {
  using rules::Op;
  const rules::Output& output = rules.problem->outputs[0];
  const auto ask = [&](Op op) { return make(op, question.position, output.place); };
  const rules::Expr value = question.result == Result::output  ? output.values[0]
                            : question.result == Result::score ? ask(Op::score)
                            : question.result == Result::grundy
                                ? ask(Op::grundy)
                                : make(Op::subtract, {ask(Op::wins), ask(Op::loses)}, output.place);
  return std::make_unique<ProblemBox>(rules, value);
}

}  // namespace whowins::infer
