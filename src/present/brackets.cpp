// Tested in tests/proof/claims_test.cpp.
#include "present/brackets.hpp"

#include <algorithm>

namespace whowins::present {
namespace {

void replace_each(std::string& text, const std::string& old, const std::string& fresh) {
  for (std::size_t at = text.find(old); at != std::string::npos;
       at = text.find(old, at + fresh.size())) {
    text.replace(at, old.size(), fresh);
  }
}

}  // namespace

std::string with_brackets_kept(const std::string& statement, const std::string& printed,
                               const std::string& typed) {
  // On one line, a comment would swallow the rest, and quoted spaces would change.
  if (std::ranges::count(typed, '(') <= std::ranges::count(printed, '(') ||
      typed.find_first_of("#'\"") != std::string::npos) {
    return statement;
  }
  std::string line;
  for (const char letter : typed) {
    const bool is_blank = static_cast<unsigned char>(letter) <= ' ';
    if (!is_blank || !(line.empty() || line.ends_with(' '))) line += is_blank ? ' ' : letter;
  }
  if (line.ends_with(' ')) line.pop_back();

  std::string unbroken = statement;
  replace_each(unbroken, "\n    or ", " or ");
  std::string kept = unbroken;
  for (const std::string before : {" when ", " where ", " value is ", " formula: "}) {
    for (const char after : {'.', ';'}) {
      replace_each(kept, before + printed + after, before + line + after);
    }
  }
  return kept == unbroken ? statement : kept;
}

}  // namespace whowins::present
