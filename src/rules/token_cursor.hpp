#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rules/lexer.hpp"

namespace whowins::rules {

/// A parser's place in the tokens of one text.
class TokenCursor {
 public:
  TokenCursor(std::string name, std::string_view text, Budget& budget);

  [[nodiscard]] bool finished(std::size_t ahead = 0) const {
    return next_ + ahead >= tokens_.size();
  }
  /// Past the last token, this is an `end_of_statement`.
  [[nodiscard]] const Token& peek(std::size_t ahead = 0) const;
  const Token& advance();
  [[nodiscard]] std::size_t index() const { return next_; }
  void move_to(std::size_t index) { next_ = index; }

  /// Takes out the token so far ahead, in time for just those before it.
  void remove(std::size_t ahead);
  /// For the first token of a line.
  [[nodiscard]] bool is_indented(std::size_t ahead) const;

  /// Whether a symbol or a keyword comes next. A keyword may be in any letter case.
  [[nodiscard]] bool at(std::string_view spelling, std::size_t ahead = 0) const;
  [[nodiscard]] bool at_end() const { return peek().kind == Token::Kind::end_of_statement; }
  bool take(std::string_view spelling);
  /// `purpose` completes "expected ')' ...".
  void expect(std::string_view spelling, std::string_view purpose);

  void end_statement();

  [[nodiscard]] Place place_of(const Token& token) const { return {source_, token.offset}; }
  [[nodiscard]] Place place() const { return place_of(peek()); }
  /// Fails with "expected `wanted`", what stands there instead, and advice on a common slip.
  [[noreturn]] void fail_expecting(std::string_view wanted) const;

 private:
  std::shared_ptr<const SourceText> source_;
  Meter meter_;
  std::deque<Token> tokens_;
  Token past_the_end_;
  std::size_t next_ = 0;
};

/// "; did you mean 'x'?" when one of `known` is a likely misspelling of `word`, or else "".
std::string suggest(std::string_view word, const std::vector<std::string>& known);

}  // namespace whowins::rules
