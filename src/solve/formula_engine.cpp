#include "solve/formula_engine.hpp"

#include "core/error.hpp"

namespace whowins::solve {

FormulaEngine::FormulaEngine(const rules::Rules& unbound) : unbound_(unbound) {}

search::Solved FormulaEngine::solve(const rules::Rules& /*rules*/,
                                    const search::Request& /*request*/, Budget& /*budget*/) {
  throw over_limit("no formula is known for {}", unbound_.name);
}

}  // namespace whowins::solve
