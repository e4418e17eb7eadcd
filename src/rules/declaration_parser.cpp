#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "rules/reading.hpp"

namespace whowins::rules {
namespace {

constexpr std::size_t max_parameters = 100;

/// `1..N`, `1..` or `..`; with `may_be_exact`, also `N`.
Interval read_interval(Reading& in, bool may_be_exact) {
  TokenCursor& tokens = in.tokens;
  Interval interval{tokens.at("..") ? nullptr : in.number(Level::bit_or)};
  if (may_be_exact && !tokens.at("..")) return {interval.lowest, interval.lowest};
  tokens.expect("..", "in the range, as in 1..N or 1..");
  const auto is_next = [&](const char* symbol) { return tokens.at(symbol); };
  if (!tokens.at_end() && std::ranges::none_of(std::array{",", "=", "]", ")", ":"}, is_next)) {
    interval.highest = in.number(Level::bit_or);
  }
  return interval;
}

void read_alphabet(Reading& in, Declaration& declared) {
  const Place place = in.tokens.place();
  std::string letters(in.tokens.advance().spelling);
  std::ranges::sort(letters);
  letters.erase(std::unique(letters.begin(), letters.end()), letters.end());
  const auto is_ascii = [](unsigned char letter) { return letter < 0x80; };
  if (letters.empty() || !std::ranges::all_of(letters, is_ascii)) {
    throw place.error("list the ASCII characters that are allowed, as in \"01\"");
  }
  declared.is_text = true;
  declared.lowest = constant(Integer(letters.front()), {.is_text = true}, place);
  declared.highest = constant(Integer(letters.back()), {.is_text = true}, place);
  if (letters.back() - letters.front() >= std::ssize(letters)) declared.alphabet = letters;
}

void read_columns(Reading& in, Declaration& declared) {
  const Place place = in.tokens.place_of(in.tokens.advance());
  std::vector<Interval>& columns = declared.columns;
  do {
    columns.push_back(read_interval(in, false));
  } while (in.tokens.take(",") && std::ssize(columns) < max_expression_depth / 2);
  in.tokens.expect("]", "after the range of each column");
  const Interval length = declared.is_list() ? declared.lengths.back() : Interval{};
  if (!length.is_exact() || !is_number(length.lowest) ||
      length.lowest->value != std::ssize(columns)) {
    throw place.error(fmt::format(
        "a range needs no brackets; ranges for {0} columns suit a list such as {1}[M][{0}]",
        columns.size(), declared.name));
  }
  const auto outer = [&](Op op, const Expr& a, const Expr& b) {
    return a && b ? in.charged(make(op, {a, b}, place)) : nullptr;
  };
  declared.lowest = columns[0].lowest;
  declared.highest = columns[0].highest;
  for (const Interval& column : std::span(columns).subspan(1)) {
    declared.lowest = outer(Op::min, declared.lowest, column.lowest);
    declared.highest = outer(Op::max, declared.highest, column.highest);
  }
}

[[noreturn]] void fail_on_shared_range(const Declaration& bare, const Declaration& ranged,
                                       const Place& end) {
  const std::string& text = end.source->text;
  const std::size_t start =
      text.find_first_not_of(" \t", text.find(" in", ranged.place.offset) + 3);
  std::string range = start < end.offset ? text.substr(start, end.offset - start) : "...";
  range.erase(range.find_last_not_of(" \t") + 1);
  const auto spelled = [](const Declaration& name) {
    return name.name + (name.is_list() ? "[]" : "");
  };
  const auto uses_bare = [&](const Expr& limit) { return mentions(limit, bare.slot); };
  if (std::ranges::any_of(ranged.limits(), uses_bare)) {
    throw bare.place.error(fmt::format("a range belongs to one name: write '{} in 0.., {} in {}'",
                                       spelled(bare), spelled(ranged), range));
  }
  throw bare.place.error(
      fmt::format("a range belongs to one name: write '{0} in {2}, {1} in {2}' for both, or "
                  "'{0} in 0.., {1} in {2}' for {1} alone",
                  spelled(bare), spelled(ranged), range));
}

/// A range or a default must not depend on what changes later than the name that it bounds.
void check_names(const Reading& in, const Declaration& declared, bool is_parameter) {
  std::vector<Expr> used = declared.limits();
  if (declared.default_value) used.push_back(declared.default_value);
  for (const Expr& expr : used) {
    if (in.scope.player() && mentions(expr, *in.scope.player())) {
      throw expr->place.error("a range or a default cannot depend on player");
    }
    for (const Declaration& coordinate : in.rules.coordinates) {
      if (is_parameter && mentions(expr, coordinate.slot)) {
        throw expr->place.error(fmt::format(
            "a param is fixed for a whole game, so it cannot depend on {}", coordinate.name));
      }
    }
  }
}

}  // namespace

bool read_limits(Reading& in, Declaration& declared) {
  TokenCursor& tokens = in.tokens;
  while (tokens.take("[")) {
    if (declared.depth() == max_list_depth) {
      throw declared.place.error(fmt::format("lists nest more than {} deep", max_list_depth));
    }
    declared.lengths.push_back(tokens.at("]") ? Interval{} : read_interval(in, true));
    tokens.expect("]", "after the length, as in A[N], A[1..9] or A[]");
  }
  declared.lowest = number(0);
  if (!tokens.take("in")) return false;
  if (tokens.peek().kind == Token::Kind::text) {
    read_alphabet(in, declared);
  } else if (tokens.at("[")) {
    read_columns(in, declared);
  } else {
    const auto [lowest, highest] = read_interval(in, false);
    declared.lowest = lowest;
    declared.highest = highest;
    declared.is_text = lowest && highest && lowest->type.is_text && highest->type.is_text;
  }
  return true;
}

void read_declarations(Reading& in, std::vector<Declaration>& list) {
  TokenCursor& tokens = in.tokens;
  const bool is_parameter = &list == &in.rules.parameters;
  bool previous_is_bare = false;
  do {
    const bool is_sorted =
        tokens.at("sorted") && tokens.peek(1).kind == Token::Kind::word && !tokens.at("in", 1);
    if (is_sorted) tokens.advance();
    const Token& word = in.parser.name(is_parameter ? "a parameter's name" : "a coordinate's name");
    Declaration declared{
        .name = std::string(word.spelling), .place = tokens.place_of(word), .is_sorted = is_sorted};
    if (is_parameter && list.size() == max_parameters) {
      throw declared.place.error(
          fmt::format("rules have at most {} parameters; a list holds more, as in 'param S[]'",
                      max_parameters));
    }
    if (!is_parameter && list.size() == max_coordinates) {
      throw declared.place.error(
          fmt::format("a position has at most {} coordinates; a list holds more, as in 'position "
                      "A[]'",
                      max_coordinates));
    }
    const bool has_range = read_limits(in, declared);
    if (is_sorted && !declared.is_list()) {
      throw declared.place.error(
          fmt::format("only a list can be sorted, as in 'sorted {}[]'", declared.name));
    }
    if (has_range && previous_is_bare && list.back().depth() == declared.depth()) {
      fail_on_shared_range(list.back(), declared, tokens.place());
    }
    if (is_parameter && tokens.take("=")) {
      declared.default_value = in.charged(in.typer.value_for(declared, in.parser.expression()));
    }
    previous_is_bare = !has_range && !declared.default_value;
    check_names(in, declared, is_parameter);
    declared.slot = in.scope.declare(declared.name, Scope::Kind::variable, declared.place);
    in.typer.declare(declared.slot, declared.type());
    list.push_back(std::move(declared));
  } while (tokens.take(","));
  if (!tokens.at_end()) {
    if (tokens.at("=")) {
      throw tokens.place().error("the query gives the starting position, or a 'start' statement");
    }
    tokens.fail_expecting("',' and another name, or 'in' and a range");
  }
}

}  // namespace whowins::rules
