#pragma once

#include "solve/solver.hpp"
#include "stress/inputs.hpp"

namespace whowins::stress {

struct Question {
  ValidInput input;
  std::string answer;
};

struct ProblemSuite {
  /// Smallest first, and all different.
  std::vector<Question> questions{};
  bool reaches_the_limits = false;
  /// Why the work was cut short, if it was.
  std::string shortfall{};
};

/// The most steps that any one of a suite's inputs may take to solve.
constexpr std::int64_t steps_for_the_largest = 2 * Budget::steps_in_a_second;

/// Up to `count` inputs with their answers, from the smallest to the largest that the solver
/// answers in its allowance of steps. Throws if it has none.
ProblemSuite make_problem_suite(InputMaker& maker, solve::Solver& solver, std::size_t count,
                                Random& random, const Budget& budget);

/// "N=12 K=97": for each field, the furthest from 0 in any of these inputs. With
/// `shows_limits`, "N=12 (of 300), K=97", and the items of lists too.
std::string extremes_of(std::span<const Question> questions, const InputMaker& maker,
                        bool shows_limits);

}  // namespace whowins::stress
