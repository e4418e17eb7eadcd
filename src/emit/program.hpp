#pragma once

#include "emit/method.hpp"

namespace whowins::emit {

/// A goal, and the method that is to reach it.
struct Search {
  Goal goal;
  Method method;
};

struct Program {
  std::string text;
  /// A value that is not known to fit in 128 bits, if there is one. The program checks it.
  Expr too_wide;
};

/// The first search gives the outcomes. `remark` opens the first comment.
Program program_of(const Model& model, const std::vector<Search>& searches,
                   const std::string& remark, Budget& budget);

/// Sets the scenario's `queries`, and gives the nanoseconds that its start and output take.
double cost_of_statements(const Model& model, Scenario& scenario);

}  // namespace whowins::emit
