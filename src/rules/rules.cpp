#include "rules/rules.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace whowins::rules {

double MoveRule::bytes() const {
  constexpr std::size_t overhead = 16;
  const std::size_t part = sizeof(std::vector<Expr>) + parts[0].size() * sizeof(Expr) + overhead;
  return static_cast<double>(sizeof(MoveRule) + parts.size() * part +
                             clauses.size() * sizeof(Clause) + overhead);
}

bool Rules::has_splits() const {
  return std::any_of(moves.begin(), moves.end(),
                     [](const MoveRule& move) { return move.parts.size() > 1; });
}

std::int64_t Rules::terms() const {
  std::int64_t count = 0;
  for (const Ending& ending : endings) count += ending.condition->size;
  for (const MoveRule& move : moves) {
    for (const Clause& clause : move.clauses) count += 1 + clause.expr->size;
    for (const std::vector<Expr>& part : move.parts) {
      for (const Expr& coordinate : part) count += 1 + coordinate->size;
    }
  }
  return count;
}

std::optional<std::string> Rules::why_no_grundy() const {
  if (misere) return "the rules use misere";
  if (has_player) return "the rules depend on who is to move";
  for (const Ending& ending : endings) {
    if (ending.outcome != Outcome::lose) {
      return fmt::format("the ending on line {} is not 'win by reaching'", ending.place.line());
    }
  }
  return std::nullopt;
}

std::optional<std::string> Rules::why_no_sums() const {
  if (!endings.empty()) {
    return fmt::format("the ending on line {} could mean one part or the whole",
                       endings.front().place.line());
  }
  if (has_player) return "the rules mention player";
  return std::nullopt;
}

}  // namespace whowins::rules
