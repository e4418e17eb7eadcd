#include "cli/replies.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "rules/print.hpp"

namespace whowins::cli {
namespace {

std::string json_string(const std::string& text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

template <typename Items, typename Show>
std::string joined(const Items& items, Show show) {
  std::string text;
  for (const auto& item : items) text += (text.empty() ? "" : ", ") + show(item);
  return text;
}

std::string json_parts(const Parts& parts, const rules::Rules& rules) {
  const auto coordinate = [](const Integer& value) { return '"' + value.to_string() + '"'; };
  const auto part = [&](const Position& position) {
    return "[" + joined(std::span(position).first(rules.named_coordinates()), coordinate) + "]";
  };
  return "[" + joined(parts, part) + "]";
}

std::string turns_text(const Verdict& verdict) {
  if (verdict.turns.is_unknown()) return " in an unknown number of turns";
  if (!verdict.turns.is_known()) return "";
  return fmt::format(" in {} turn{}", verdict.turns.value.to_string(),
                     verdict.turns.value == 1 ? "" : "s");
}

std::string grundy_text(const rules::Rules& rules, const Measure& grundy) {
  if (grundy.is_known()) return "Grundy value " + grundy.value.to_string();
  if (grundy.is_unknown()) return "Grundy value unknown";
  return "no Grundy value, because " + rules.why_no_grundy().value_or("play can go on for ever");
}

}  // namespace

std::string reply_as_text(const rules::Rules& rules, const solve::Query& query,
                          const solve::Reply& reply, const search::Needs& needs) {
  const Outcome outcome = reply.verdict.outcome;
  std::string text = solve::winner_name(rules, query.player, outcome);
  if (outcome == Outcome::unknown) return text;
  if (outcome != Outcome::draw) text += " wins";
  if (needs.turns) text += turns_text(reply.verdict);
  if (reply.move && outcome != Outcome::lose) {
    text += ": move to " + rules::to_text(*reply.move, rules);
    if (rules::to_text(*reply.move, rules) == rules::to_text(query.game, rules)) {
      text += ", which is the same position";
    }
  }
  if (needs.grundy) text += "; " + grundy_text(rules, reply.verdict.grundy);
  if (needs.all_moves) {
    const auto show = [&](const Parts& move) { return rules::to_text(move, rules); };
    text +=
        "; winning moves: " + (!reply.winning_moves           ? "unknown"
                               : reply.winning_moves->empty() ? "none"
                                                              : joined(*reply.winning_moves, show));
  }
  return text;
}

// Turns and Grundy values are JSON numbers of any size, which the JSON library cannot hold.
// Most readers round them above 2^53, so each is also given as a string.
std::string reply_as_json(const rules::Rules& rules, const solve::Query& query,
                          const solve::Reply& reply, const search::Needs& needs) {
  const Verdict& verdict = reply.verdict;
  std::string text = fmt::format(R"({{"position": {}, "outcome": "{}")",
                                 json_parts(query.game, rules), to_string(verdict.outcome));
  const auto add = [&](std::string_view key, const std::string& value) {
    text += fmt::format(R"(, "{}": {})", key, value);
  };
  if (verdict.outcome == Outcome::win || verdict.outcome == Outcome::lose) {
    add("winner", json_string(solve::winner_name(rules, query.player, verdict.outcome)));
  }
  if (reply.move && verdict.outcome != Outcome::lose) add("move", json_parts(*reply.move, rules));
  if (!reply.method->engine.empty()) add("engine", json_string(reply.method->engine));
  const auto add_measure = [&](const std::string& key, const Measure& measure) {
    if (!measure.is_known()) return;
    add(key, measure.value.to_string());
    add(key + "_string", json_string(measure.value.to_string()));
  };
  add_measure("turns", verdict.turns);
  add_measure("grundy", verdict.grundy);
  if (reply.winning_moves) {
    const auto show = [&](const Parts& move) { return json_parts(move, rules); };
    add("moves", "[" + joined(*reply.winning_moves, show) + "]");
  }
  std::vector<std::string> unknown;
  if (needs.turns && verdict.turns.is_unknown()) unknown.emplace_back("turns");
  if (needs.grundy && verdict.grundy.is_unknown()) unknown.emplace_back("grundy");
  if (needs.all_moves && !reply.winning_moves) unknown.emplace_back("moves");
  if (!unknown.empty()) add("unknown", "[" + joined(unknown, json_string) + "]");
  return text + "}";
}

}  // namespace whowins::cli
