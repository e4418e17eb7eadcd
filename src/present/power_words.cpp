// Tested in tests/proof/beyond_linear_test.cpp.
#include "present/power_words.hpp"

#include "check/term.hpp"
#include "rules/print.hpp"

namespace whowins::present {

std::optional<std::string> power_words(const rules::Expr& formula, const check::Subject& subject) {
  using check::Term;
  using rules::Op;
  const rules::Declaration& heap = subject.over_states().coordinates.back();
  const Term n = rules::variable(heap.slot);
  const Term is_power = Term::of(Op::popcount, {n.expr}).is(1);
  const Term length_parity = Term::of(Op::bitlength, {n.expr}) % 2;
  const std::vector<std::pair<Term, std::string>> phrases{
      {(n % 2).is(0), "is even"},
      {(n % 2).is(1), "is odd"},
      {is_power, "is a power of 2"},
      {is_power & length_parity.is(0), "is 2 to an odd power"},
      {is_power & length_parity.is(1), "is 2 to an even power"}};
  std::string words;
  for (const rules::Expr& one : check::alternatives_of(formula)) {
    const auto found = std::ranges::find_if(
        phrases, [&](const auto& phrase) { return same_tree(phrase.first.expr, one); });
    if (found == phrases.end()) return std::nullopt;
    words += (words.empty() ? "" : ", or ") + found->second;
  }
  if (words.find("power") == std::string::npos) return std::nullopt;
  return heap.name + " " + words + ".\nAs a formula: " + to_text(formula, subject.rules());
}

}  // namespace whowins::present
