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

std::vector<Expr> MoveRule::expressions() const {
  std::vector<Expr> all;
  MoveRule(*this).change_expressions([&](const Expr& expr) { return all.emplace_back(expr); });
  return all;
}

void MoveRule::change_expressions(FunctionRef<Expr(const Expr&)> change) {
  for (Clause& clause : clauses) clause.expr = change(clause.expr);
  for (std::vector<Expr>& part : parts) {
    for (Expr& coordinate : part) coordinate = change(coordinate);
  }
  for (Expr& count : counts) count = change(count);
  if (gain) gain = change(gain);
}

void Ending::change_expressions(FunctionRef<Expr(const Expr&)> change) {
  condition = change(condition);
  if (score) score = change(score);
}

bool Rules::has_splits() const {
  return std::any_of(moves.begin(), moves.end(),
                     [](const MoveRule& move) { return move.is_split(); });
}

bool Rules::has_scores() const {
  return std::ranges::any_of(moves, [](const MoveRule& move) { return move.gain != nullptr; }) ||
         std::ranges::any_of(endings, [](const Ending& ending) { return ending.score != nullptr; });
}

bool Rules::has_list_coordinates() const {
  return std::ranges::any_of(coordinates, &Declaration::is_list);
}

std::vector<Expr> Rules::expressions() const {
  std::vector<Expr> all;
  for (const Declaration& name : coordinates)
    std::ranges::copy(name.limits(), std::back_inserter(all));
  for (const MoveRule& move : moves) std::ranges::copy(move.expressions(), std::back_inserter(all));
  for (Ending ending : endings) {
    ending.change_expressions([&](const Expr& expr) { return all.emplace_back(expr); });
  }
  return all;
}

void Rules::change_expressions(FunctionRef<Expr(const Expr&)> change) {
  for (Declaration& coordinate : coordinates) coordinate.change_limits(change);
  for (MoveRule& move : moves) move.change_expressions(change);
  for (Ending& ending : endings) ending.change_expressions(change);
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
  if (has_scores()) return "the rules have scores";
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

std::vector<Datum> unpack(const Position& position, const Rules& rules) {
  std::vector<Datum> values;
  std::span<const Integer> rest = position;
  while (!rest.empty() && values.size() < rules.coordinates.size()) {
    values.push_back(whowins::unpack(rest, rules.coordinates[values.size()].depth()));
  }
  return values;
}

Position pack(std::span<const Datum> values, const Rules& rules) {
  Position position;
  position.reserve(rules.coordinates.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    whowins::pack(rules.coordinates[i].is_sorted ? in_order(values[i]) : values[i], position);
  }
  return position;
}

}  // namespace whowins::rules
