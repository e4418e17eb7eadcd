// WHOWINS_EXPORTS=500 tries so many random problems, from the seed WHOWINS_FIRST_EXPORT.
#include <gtest/gtest.h>

#include <cstdlib>

#include "bundle.hpp"
#include "emit/export.hpp"
#include "random_problems.hpp"
#include "rules/parser.hpp"
#include "whowins/solver.hpp"

namespace whowins::test {
namespace {

unsigned setting(const char* name, unsigned otherwise) {
  const char* const value = std::getenv(name);
  return value != nullptr ? static_cast<unsigned>(std::stoul(value)) : otherwise;
}

struct Trial {
  unsigned seed;
  std::string rules;
  std::vector<std::pair<std::string, std::string>> answers;
};

/// Only the inputs that the reference answers.
Trial trial_of(unsigned seed) {
  const RandomProblem problem = random_problem(seed);
  const Game game = Game::parse(problem.rules);
  Trial trial{seed, problem.rules, {}};
  for (const std::string& input : problem.inputs) {
    try {
      const std::string answer = Solver(game, {.engine = Engine::reference}).judge(input);
      EXPECT_EQ(Solver(game).judge(input), answer) << problem.rules << input;
      trial.answers.emplace_back(input, answer);
    } catch (const Error&) {
      continue;
    }
  }
  return trial;
}

TEST(Export, EveryMethodAgreesWithTheReferenceOnRandomProblems) {
  constexpr unsigned in_a_bundle = 16;
  const unsigned first = setting("WHOWINS_FIRST_EXPORT", 0);
  const unsigned count = setting("WHOWINS_EXPORTS", in_a_bundle);
  unsigned compared = 0;
  for (unsigned seed = first; seed < first + count;) {
    std::vector<Trial> trials;
    std::vector<std::string> programs;
    for (; seed < first + count && trials.size() < in_a_bundle; ++seed) {
      Trial trial = trial_of(seed);
      if (trial.answers.empty()) continue;
      SCOPED_TRACE(trial.rules);
      Budget budget;
      programs.push_back(emit::export_problem(rules::parse_rules(trial.rules, "random"),
                                              {.small = true, .choice = seed % 7}, budget));
      trials.push_back(std::move(trial));
    }
    if (programs.empty()) continue;
    const Bundle bundle(programs);
    for (std::size_t i = 0; i < trials.size(); ++i, ++compared) {
      for (const auto& [input, answer] : trials[i].answers) {
        const Finished run = bundle.run(i, input);
        EXPECT_EQ(run.out + run.err, answer) << "seed " << trials[i].seed << "\n"
                                             << lines_of(programs[i])[0] << "\n"
                                             << trials[i].rules << input;
      }
    }
  }
  EXPECT_GT(2 * compared, count);
}

}  // namespace
}  // namespace whowins::test
