// An indented line that begins with `let` may be a statement of its own, or a clause of the move
// above. It is a clause where the two are not valid apart, which their words alone tell.
#include <algorithm>
#include <set>

#include "rules/reading.hpp"

namespace whowins::rules {
namespace {

using Names = std::set<std::string_view>;

/// The names of one line, apart from those that are declared already.
struct LineNames {
  Names declared;
  Names used;
  /// Whether it has a clause or a gain, past its first word and outside brackets.
  bool has_clauses = false;
  std::size_t end = 0;
};

LineNames names_in_line(const TokenCursor& tokens, std::size_t start, const Scope& scope) {
  LineNames line;
  int open = 0;
  bool after_value = false;
  bool is_declaring = false;
  for (line.end = start; tokens.peek(line.end).kind != Token::Kind::end_of_statement; ++line.end) {
    const Token& token = tokens.peek(line.end);
    const auto is = [&](const char* spelling) { return tokens.at(spelling, line.end); };
    const bool is_word = token.kind == Token::Kind::word;
    const bool opens_clause =
        (is("for") || is("let") || is("if")) && (after_value || line.end == start);
    const bool is_name =
        is_word && !opens_clause && !after_value && !is("not") && !tokens.at("(", line.end + 1);
    if (is_name && !scope.has(std::string(token.spelling))) {
      (is_declaring ? line.declared : line.used).insert(token.spelling);
    }
    line.has_clauses |= open == 0 && after_value && (opens_clause || is("gain"));
    is_declaring = opens_clause ? !is("if") : is_declaring && !is("in") && !is("=");
    open += (is("(") || is("[")) - (is(")") || is("]"));
    after_value = is_name || is(")") || is("]") || (!is_word && token.kind != Token::Kind::symbol);
  }
  return line;
}

/// Whether `user` needs a name that only `maker` declares.
bool needs(const LineNames& user, const LineNames& maker) {
  return std::ranges::any_of(user.used, [&](std::string_view name) {
    return !user.declared.contains(name) && maker.declared.contains(name);
  });
}

}  // namespace

void join_let_lines(TokenCursor& tokens, const Scope& scope) {
  const auto let_follows = [&](std::size_t end) {
    return tokens.at("let", end + 1) && tokens.is_indented(end + 1) && !tokens.at("(", end + 3);
  };
  LineNames move = names_in_line(tokens, 0, scope);
  std::vector<std::size_t> ends;
  std::size_t joined = 0;
  for (std::size_t end = move.end; let_follows(end) && ends.size() < max_clauses;) {
    ends.push_back(end);
    const LineNames line = names_in_line(tokens, end + 1, scope);
    if (line.has_clauses || tokens.at("[", end + 2) || needs(line, move) || needs(move, line)) {
      joined = ends.size();
      move.declared.insert(line.declared.begin(), line.declared.end());
    }
    end = line.end;
  }
  // Each removal moves the cursor on by one, and so brings the later ends one nearer.
  for (std::size_t i = 0; i < joined; ++i) tokens.remove(ends[i] - i);
}

}  // namespace whowins::rules
