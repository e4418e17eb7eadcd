#include "present/statement.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace whowins::present {
namespace {

constexpr std::size_t line_width = 100;

const char* verb(Outcome outcome) {
  return outcome == Outcome::win ? "wins" : outcome == Outcome::lose ? "loses" : "draws";
}

std::string in_turns(int turns) {
  return turns == 0 ? "at once" : fmt::format("in {} turn{}", turns, turns == 1 ? "" : "s");
}

std::string condition_text(const check::Alternatives& where, std::size_t room) {
  const std::string line = joined(where, " or ");
  return line.size() <= room ? line : joined(where, "\n    or ");
}

/// A layer whose formula is too long to read is told by its definition.
std::string case_text(const check::LinearSolution::Case& one) {
  constexpr std::size_t most_alternatives = 4;
  constexpr std::size_t longest_formula = 320;
  if (!one.turns) {
    return fmt::format("{} where {}", verb(one.outcome),
                       condition_text(one.where, line_width - 20));
  }
  if (one.where == check::Alternatives{check::always}) {
    return fmt::format("{} {} anywhere else", verb(one.outcome), in_turns(*one.turns));
  }
  std::string where = condition_text(one.where, line_width - 30);
  if (*one.turns > 0 && (one.where.size() > most_alternatives || where.size() > longest_formula)) {
    where = one.outcome == Outcome::win ? "some move leads to a loss " + in_turns(*one.turns - 1)
                                        : "there are moves, and each leads to a win in fewer turns";
  }
  return fmt::format("{} {} where {}", verb(one.outcome), in_turns(*one.turns), where);
}

}  // namespace

std::string joined(const check::Alternatives& alternatives, const std::string& separator) {
  std::string text;
  for (const std::string& one : alternatives) {
    const bool needs_brackets = alternatives.size() > 1 && one.find('?') != std::string::npos;
    text += (text.empty() ? "" : separator) + (needs_brackets ? "(" + one + ")" : one);
  }
  return text;
}

std::string statement_of(const check::LinearSolution& solution) {
  if (!solution.grundy.empty()) return fmt::format("The Grundy value is {}.", solution.grundy);
  const std::vector<check::LinearSolution::Case>& cases = solution.cases;
  std::string text;
  const auto is_usual = [&](const auto& one) { return one.outcome == solution.otherwise; };
  if (std::ranges::all_of(cases, is_usual)) {
    text = fmt::format("The player to move always {}.", verb(solution.otherwise));
  } else if (cases.size() == 1 && !solution.has_layers()) {
    text = fmt::format("The player to move {} exactly where {}.", verb(cases[0].outcome),
                       condition_text(cases[0].where, line_width - 40));
    if (cases[0].outcome != Outcome::lose || solution.otherwise != Outcome::win) {
      text += fmt::format("\nElsewhere that player {}.", verb(solution.otherwise));
    }
  } else {
    text = "By the first line that holds, the player to move";
    for (const check::LinearSolution::Case& one : cases) text += "\n  " + case_text(one) + ";";
    if (solution.otherwise == Outcome::unknown) {
      text.back() = '.';
    } else {
      text += fmt::format("\n  {} anywhere else.", verb(solution.otherwise));
    }
  }
  if (solution.rank.empty()) return text;
  return fmt::format(
      "{}\nThe winner ends the game by moving to the lost position with the least {}.", text,
      solution.rank);
}

}  // namespace whowins::present
