#include "cli/replies.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/integer.hpp"
#include "core/json.hpp"

namespace whowins::cli {
namespace {

template <typename Items, typename Show>
std::string joined(const Items& items, Show show) {
  std::string text;
  for (const auto& item : items) text += (text.empty() ? "" : ", ") + show(item);
  return text;
}

/// Quicker than `get_str` for a small one.
std::string digits_of(const mpz_class& value) { return Integer(value).to_string(); }

bool is_unknown(const Answer& answer, std::string_view what) {
  return std::ranges::count(answer.unknown, what) > 0;
}

std::string grundy_text(const Game& game, const Answer& answer) {
  if (answer.grundy) return "Grundy value " + digits_of(*answer.grundy);
  if (is_unknown(answer, "grundy")) return "Grundy value unknown";
  return "no Grundy value, because " + game.why_no_grundy().value_or("play can go on for ever");
}

}  // namespace

std::string turns_text(const Answer& answer) {
  if (is_unknown(answer, "turns")) return " in an unknown number of turns";
  if (!answer.turns) return "";
  return fmt::format(" in {} turn{}", digits_of(*answer.turns), *answer.turns == 1 ? "" : "s");
}

std::string answer_as_text(const Game& game, const Query& query, const Answer& answer,
                           const Wanted& wanted) {
  std::string text = answer.winner;
  if (answer.outcome == Outcome::unknown) return text;
  if (answer.outcome != Outcome::draw) text += " wins";
  text += turns_text(answer);
  if (answer.score && *answer.score != 0) text += " by " + digits_of(abs(*answer.score));
  const auto to_text = [&](const Sum& position) { return game.to_text(position); };
  if (answer.move) {
    text += answer.outcome == Outcome::lose ? "; the best move is to " : ": move to ";
    text += to_text(*answer.move);
    if (*answer.move == query.position) text += ", which is the same position";
  }
  if (wanted.grundy) text += "; " + grundy_text(game, answer);
  if (wanted.all_moves) {
    text += "; winning moves: " + (!answer.moves           ? "unknown"
                                   : answer.moves->empty() ? "none"
                                                           : joined(*answer.moves, to_text));
  }
  return text;
}

// Turns and Grundy values are JSON numbers of any size, which the JSON library cannot hold.
// Most readers round them above 2^53, so each is also given as a string.
std::string answer_as_json(const Game& game, const Query& query, const Answer& answer,
                           bool with_score) {
  const auto json_parts = [&](const Sum& position) { return game.to_json(position); };
  std::string text = fmt::format(R"({{"position": {}, "outcome": "{}")", json_parts(query.position),
                                 to_string(answer.outcome));
  const auto add = [&](std::string_view key, const std::string& value) {
    text += fmt::format(R"(, "{}": {})", key, value);
  };
  if (answer.outcome == Outcome::win || answer.outcome == Outcome::lose)
    add("winner", json_string(answer.winner));
  if (answer.move) add("move", json_parts(*answer.move));
  if (!answer.engine.empty()) add("engine", json_string(answer.engine));
  const auto add_measure = [&](const std::string& key, const std::optional<mpz_class>& measure) {
    if (!measure) return;
    add(key, digits_of(*measure));
    add(key + "_string", json_string(digits_of(*measure)));
  };
  add_measure("turns", answer.turns);
  add_measure("grundy", answer.grundy);
  if (with_score && answer.score) add("score", json_string(digits_of(*answer.score)));
  if (answer.moves) add("moves", "[" + joined(*answer.moves, json_parts) + "]");
  if (!answer.unknown.empty()) add("unknown", "[" + joined(answer.unknown, json_string) + "]");
  return text + "}";
}

}  // namespace whowins::cli
