// Tested in tests/problem/.
#include "api/inside.hpp"
#include "core/error.hpp"
#include "emit/export.hpp"
#include "problem/judge.hpp"

namespace whowins {

void Solver::State::require_problem() const {
  if (!rules.problem) {
    throw bad_input("{} has no judge's format: say what is read, with 'input', 'cases' or 'method'",
                    rules.name);
  }
  if (!game.values().empty()) {
    throw bad_input("a problem reads its parameters from its input, so {} takes no value here",
                    game.values().begin()->first);
  }
}

std::string Solver::judge(std::string_view input, const std::string& source) {
  state_->require_problem();
  Call call = state_->start();
  const problem::Input read = problem::read_input(state_->rules, input, source, call);
  problem::require_promises(state_->rules, read, source, call);
  return problem::answer(state_->inner, read, source, call);
}

std::string Solver::export_problem(const ExportOptions& options) {
  state_->require_problem();
  Call call = state_->start();
  return emit::export_problem(
      state_->rules, {.small = options.small, .guess = options.guess, .on_guess = options.on_guess},
      call);
}

}  // namespace whowins
