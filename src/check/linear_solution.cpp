#include "check/linear_solution.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace whowins::check {

Formulas::Formulas(Subject& subject, const LinearSolution& solution, Budget& budget)
    : memory_(std::make_shared<Reservation>(budget, "reading the certificate")) {
  double bytes = 0;
  const auto parse = [&](const std::string& text) {
    // A comment or a control character could make the statement seem to say something else.
    const auto is_plain = [](char c) { return ' ' <= c && c <= '~' && c != '#'; };
    if (!std::ranges::all_of(text, is_plain)) {
      throw Rejected(quote(text) + " is not a plain expression");
    }
    rules::Expr expr = subject.parse(text, "certificate", budget);
    // Each also keeps its text, and has tokens while it is read.
    const std::int64_t nodes = expr->size + std::ssize(text);
    memory_->resize(bytes += static_cast<double>(nodes * sizeof(rules::Node)));
    budget.tick(nodes * 50);
    return expr;
  };
  for (const LinearSolution::Case& one : solution.cases) {
    std::vector<rules::Expr>& conditions = cases.emplace_back();
    for (const std::string& text : one.where) conditions.push_back(parse(text));
  }
  if (!solution.rank.empty()) rank = parse(solution.rank);
  if (!solution.grundy.empty()) grundy = parse(solution.grundy);
  if (!solution.modulus.empty()) modulus = parse(solution.modulus);
}

std::vector<rules::Expr> Formulas::labelling() const {
  if (grundy) return {grundy};
  std::vector<rules::Expr> all;
  for (const auto& conditions : cases) all.insert(all.end(), conditions.begin(), conditions.end());
  return all;
}

}  // namespace whowins::check
