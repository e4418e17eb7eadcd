#include "present/statement.hpp"

#include "present/automaton_statement.hpp"
#include "present/mirrors.hpp"
#include "present/saltus.hpp"

namespace whowins::present {
namespace {

std::string worded(const check::LinearSolution& solution, const check::Checked& checked,
                   Budget& budget) {
  return statement_of(with_mirrors_joined(solution, checked.subject(), checked.game(), budget));
}

std::string worded(const check::PeriodicTable& table, const check::Checked& checked, Budget&) {
  return statement_of(table, checked.subject().names());
}

std::string worded(const check::AutomaticSolution& solution, const check::Checked& checked,
                   Budget& budget) {
  const auto& game = std::get<check::AutomaticGame>(checked.workings());
  return solution.reading
             ? statement_of(solution, *solution.reading, game, checked.subject(), budget)
             : statement_of(solution, game.natural(), checked.subject(), budget);
}

}  // namespace

std::string statement_of(const check::Checked& checked, Budget& budget) {
  const std::string text = std::visit([&](const auto& own) { return worded(own, checked, budget); },
                                      checked.certificate().solution);
  // A formula with no cases shows its saltus by itself.
  return text.find_first_of("?[") == std::string::npos ? text
                                                       : text + saltus_words(checked, budget);
}

}  // namespace whowins::present
