#include "check/linear_solution.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace whowins::check {

Formulas::Formulas(Subject& subject, const LinearSolution& solution, Budget& budget)
    : memory_(std::make_shared<Reservation>(budget, "reading the certificate")) {
  // At worst, each character is a token and a node.
  constexpr std::int64_t bytes_for_a_character = 2 * sizeof(rules::Node);
  constexpr std::int64_t steps_for_a_character = 100;
  double bytes = 0;
  const auto parse = [&](const std::string& text) {
    // A comment or a control character could make the statement seem to say something else.
    const auto is_plain = [](char c) { return ' ' <= c && c <= '~' && c != '#'; };
    if (!std::ranges::all_of(text, is_plain)) {
      throw Rejected(quote(text) + " is not a plain expression");
    }
    memory_->resize(bytes += static_cast<double>(std::ssize(text) * bytes_for_a_character));
    budget.tick(std::ssize(text) * steps_for_a_character);
    return subject.parse(text, "certificate");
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
