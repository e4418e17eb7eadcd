#pragma once

#include <string>
#include <vector>

namespace whowins::test {

struct RandomProblem {
  std::string rules;
  std::vector<std::string> inputs;
};

/// Its rules may fail, or be refused, on some of its inputs or on all.
RandomProblem random_problem(unsigned seed);

}  // namespace whowins::test
