#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "rules/reading.hpp"

namespace whowins::rules {
namespace {

void read_part(Reading& in, MoveRule& rule, bool may_repeat, const char* example) {
  const Place place = in.tokens.place();
  if (!in.tokens.take("(")) {
    throw place.error(fmt::format("the new position stands in brackets, as in: {}", example));
  }
  const std::vector<Expr>& target = rule.parts.emplace_back(in.parser.expressions());
  in.tokens.expect(")", "or ',' in the position; clauses come after its bracket");
  if (const std::size_t width = in.rules.named_coordinates(); target.size() != width) {
    throw place.error(fmt::format("a position has {} coordinate{}, but this has {}", width,
                                  width == 1 ? "" : "s", target.size()));
  }
  if (!in.tokens.at("times")) return;
  if (!may_repeat) throw in.tokens.place().error("to leave several parts, write 'split'");
  in.tokens.advance();
  rule.counts.resize(rule.parts.size(), number(1));
  rule.counts.back() = in.parser.count_of_part();
}

void read_parts(Reading& in, MoveRule& rule, MoveWord word) {
  TokenCursor& tokens = in.tokens;
  const char* example = word == MoveWord::split   ? "split (a) + (n - a)"
                        : word == MoveWord::start ? "start (N)"
                                                  : "move (n - 1)";
  const bool is_sum = word != MoveWord::move;
  do {
    read_part(in, rule, is_sum, example);
  } while (is_sum && tokens.take("+"));
  if (!rule.counts.empty()) rule.counts.resize(rule.parts.size(), number(1));
  if (word == MoveWord::split && !rule.is_split()) {
    tokens.fail_expecting("'+' and a second part; for one part, write 'move'");
  }
  if (tokens.at("+") && tokens.at("(", 1)) {
    throw tokens.place().error(
        "to leave two parts, write 'split (a) + (b)'; to add, write 'move (a + b)'");
  }
  if ((tokens.at(",") || tokens.at("or")) && tokens.at("(", 1)) {
    throw tokens.place().error(
        "write each move on a line of its own, or list the amounts: 'for k in [1, 2]'");
  }
  if (tokens.peek().kind == Token::Kind::symbol) {
    throw tokens.place().error(
        fmt::format("the whole new position stands inside the brackets, as in: {}", example));
  }
}

}  // namespace

MoveRule read_move(Reading& in, const Place& place, MoveWord word) {
  join_let_lines(in.tokens, in.scope);
  MoveRule rule{place, {}, {}};
  rule.clauses = in.parser.with_clauses([&] { read_parts(in, rule, word); },
                                        word == MoveWord::start ? nullptr : &rule.gain);
  in.typer.clauses(rule.clauses);
  for (std::vector<Expr>& part : rule.parts) {
    for (std::size_t i = 0; i < part.size(); ++i) {
      part[i] = in.typer.value_for(in.rules.coordinates[i], part[i]);
    }
  }
  for (Expr& count : rule.counts) count = in.typer.number(count);
  if (rule.gain) rule.gain = in.typer.number(rule.gain);
  for (const Expr& expr : rule.expressions()) in.parser.charge(expr);
  in.parser.meter().add(rule.bytes());
  return rule;
}

}  // namespace whowins::rules
