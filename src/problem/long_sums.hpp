#pragma once

#include "problem/names.hpp"
#include "solve/counting.hpp"

namespace whowins::problem {

/// The same problem, with a `total` around each sum of results in its output. The
/// evaluator hands such a node to its oracle unopened.
rules::Problem with_sums_marked(rules::Problem problem);

/// Works out the marked sums, with no step for each term where they are long and linear.
class LongSums {
 public:
  LongSums(solve::Session& session, Engine engine, rules::Evaluator& evaluator, Budget& budget)
      : session_(session), engine_(engine), evaluator_(evaluator), budget_(budget) {}

  /// For the names at their present values in the evaluator.
  Datum value_of(const rules::Node& mark);

 private:
  solve::Session& session_;
  Engine engine_;
  rules::Evaluator& evaluator_;
  Budget& budget_;
  std::shared_ptr<proof::Proof> proof_;
  /// By its place in the text, the most terms that a sum had when it could not be counted.
  std::map<std::size_t, Integer> failed_;
};

}  // namespace whowins::problem
