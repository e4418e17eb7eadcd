// Tested in tests/stress/problem_check_test.cpp.
#include "api/exam_maker.hpp"
#include "core/error.hpp"
#include "rules/parser.hpp"
#include "stress/answers.hpp"
#include "stress/problem_suite.hpp"
#include "stress/shrinking.hpp"

namespace whowins {
namespace {

/// With `where` as one more `require`.
rules::Rules narrowed(rules::Rules rules, const std::optional<std::string>& where, Budget& budget) {
  if (!where) return rules;
  const rules::Expr condition = rules::parse_expression(*where, "--where", rules, budget);
  rules::Problem problem = *rules.problem;
  for (const rules::Declaration& coordinate : rules.coordinates) {
    const auto reads_it = [&](const rules::Field& field) {
      return field.declared.name == coordinate.name;
    };
    if (mentions(condition, coordinate.slot) && std::ranges::none_of(problem.header, reads_it) &&
        std::ranges::none_of(problem.each_case, reads_it)) {
      throw bad_input("--where: {} is not read, so an input has no value for it", coordinate.name);
    }
  }
  const auto source =
      std::make_shared<const rules::SourceText>(rules::SourceText{"--where", *where});
  problem.promises.push_back({{source, 0}, condition});
  rules.problem = std::make_shared<const rules::Problem>(std::move(problem));
  return rules;
}

}  // namespace

class Exam::Maker::OfProblem : public Maker {
 public:
  OfProblem(std::shared_ptr<Inside::State> solver, const ExamOptions& options, Budget& budget)
      : Maker(std::move(solver)),
        rules_(narrowed(solver_->rules, options.where, budget)),
        inputs_(rules_) {
    require_count(options);
    if (!options.input.empty() || options.answers || options.keeps_ended) {
      throw bad_input("a problem says itself what is read and what is answered");
    }
    stress::Random random(options.seed);
    stress::ProblemSuite suite =
        make_problem_suite(inputs_, solver_->inner, options.count, random, budget);
    reach = fmt::format("{}: {}",
                        suite.reaches_the_limits
                            ? "They reach the limits"
                            : "Larger ones are too hard to solve. At most, and not all at once",
                        extremes_of(suite.questions, inputs_, true));
    shortfall = std::move(suite.shortfall);
    answers_in_json = rules_.problem->method.has_value();
    for (stress::Question& question : suite.questions)
      cases.push_back(case_of(std::move(question.input.text), std::move(question.answer)));
  }

  std::vector<Case> cases_below(const Case& failed, Budget& budget) override {
    std::vector<Case> below;
    shrink(failed, [&](const Case& one) { return below.push_back(one), false; }, budget);
    return below;
  }

  Case shrink(const Case& failed, const Test& fails, Budget& budget) override {
    constexpr int most_runs = 2000;
    Case smallest = failed;
    int runs = 0;
    Budget patience = budget.with_steps(Budget::patience);
    const auto keeps = [&](const stress::ValidInput& input) {
      if (++runs > most_runs) throw OutOfSteps("enough runs");
      Budget own = patience.with_steps(stress::steps_for_the_largest);
      std::optional<std::string> answer = answer_to(input, solver_->inner, own);
      if (!answer) return false;
      Case one = case_of(input.text, std::move(*answer));
      if (!fails(one)) return false;
      smallest = std::move(one);
      return true;
    };
    stress::shrink(read(failed, budget), inputs_, keeps, patience);
    return smallest;
  }

  std::string describe(const Case& about, Budget& budget) override {
    const stress::Question question{read(about, budget), {}};
    const std::size_t count = question.input.values.cases.size();
    if (count > 1) return fmt::format("{} cases", count);
    const std::string sizes = extremes_of({&question, 1}, inputs_, false);
    return sizes.empty() ? "one case" : sizes;
  }

  std::string explain(const Case& about, Budget& budget) override {
    const auto skips = [](const std::vector<rules::Field>& fields) {
      return std::ranges::count(fields, rules::Field::Role::skipped, &rules::Field::role) > 0;
    };
    return fmt::format("The output for {} is: {}{}", describe(about, budget), about.answer,
                       skips(rules_.problem->header) || skips(rules_.problem->each_case)
                           ? "\nEach `_` is written as 0. If the program uses it, declare it, as "
                             "in `param N, S[N]`."
                           : "");
  }

 private:
  static Case case_of(std::string input, std::string answer) {
    if (answer.ends_with('\n')) answer.pop_back();
    return {std::move(input), std::move(answer)};
  }

  stress::ValidInput read(const Case& about, Budget& budget) {
    if (auto input = inputs_.checked(about.input, budget)) return std::move(*input);
    throw bad_input("this case is not one of the exam's");
  }

  rules::Rules rules_;
  stress::InputMaker inputs_;
};

Exam Solver::exam_problem(const ExamOptions& options) {
  state_->require_problem();
  Call call = state_->start();
  return Exam(std::make_shared<Exam::Maker::OfProblem>(state_, options, call));
}

std::string Solver::largest_input(std::uint64_t seed) const {
  state_->require_problem();
  Call call = state_->start();
  stress::Random random(seed);
  return stress::InputMaker(state_->rules).largest(random, call).text;
}

}  // namespace whowins
