#include "rules/token_cursor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/text.hpp"

namespace whowins::rules {
namespace {

/// Letters to insert, remove or replace, in any letter case.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 0; i < a.size(); ++i) {
    std::size_t diagonal = std::exchange(row[0], i + 1);
    for (std::size_t j = 0; j < b.size(); ++j) {
      const std::size_t replaced =
          diagonal + (same_letters(a.substr(i, 1), b.substr(j, 1)) ? 0 : 1);
      diagonal = std::exchange(row[j + 1], std::min({replaced, row[j] + 1, row[j + 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

TokenCursor::TokenCursor(std::string name, std::string_view text, Budget& budget)
    : meter_(budget, "reading the input"), past_the_end_{Token::Kind::end_of_statement, "", 0} {
  std::string content(without_byte_order_mark(text, name));
  source_ = std::make_shared<const SourceText>(std::move(name), std::move(content));
  tokens_ = tokenize(source_, meter_);
  if (!tokens_.empty()) past_the_end_ = tokens_.back();
}

const Token& TokenCursor::peek(std::size_t ahead) const {
  return next_ + ahead < tokens_.size() ? tokens_[next_ + ahead] : past_the_end_;
}

const Token& TokenCursor::advance() { return finished() ? past_the_end_ : tokens_[next_++]; }

void TokenCursor::remove(std::size_t ahead) {
  const auto cursor = tokens_.begin() + static_cast<std::ptrdiff_t>(next_++);
  std::shift_right(cursor, cursor + static_cast<std::ptrdiff_t>(ahead) + 1, 1);
}

bool TokenCursor::is_indented(std::size_t ahead) const {
  const char before = source_->text[peek(ahead).offset - 1];
  return before != '\n' && before != '\r';
}

void TokenCursor::end_statement() {
  if (!at_end()) fail_expecting("the end of the statement");
  advance();
}

bool TokenCursor::at(std::string_view spelling, std::size_t ahead) const {
  const Token& token = peek(ahead);
  return token.kind != Token::Kind::text && same_letters(token.spelling, spelling);
}

bool TokenCursor::take(std::string_view spelling) {
  if (!at(spelling)) return false;
  advance();
  return true;
}

void TokenCursor::expect(std::string_view spelling, std::string_view purpose) {
  if (!take(spelling)) fail_expecting(fmt::format("'{}' {}", spelling, purpose));
}

void TokenCursor::fail_expecting(std::string_view wanted) const {
  const char* advice = "";
  if (at("=")) advice = "; to compare, write '=='";
  if (at("again"))
    advice = "; for a player who moves twice, add a coordinate that makes the other pass";
  if (at("mod")) advice = "; for a remainder, write '%'";
  if (at("else")) advice = "; a choice is written 'condition ? a : b'";
  if (at("where") || at("when")) advice = "; a condition starts with 'if'";
  const std::string found = at_end() ? "the line ends" : "found " + quote(peek().spelling);
  throw place().error(fmt::format("expected {}, but {}{}", wanted, found, advice));
}

std::string suggest(std::string_view word, const std::vector<std::string>& known) {
  constexpr std::size_t longest_word = 64;
  if (word.size() > longest_word) return "";
  std::size_t best_distance = (word.size() < 3 ? 0 : word.size() < 6 ? 1 : 2) + 1;
  std::string advice;
  for (const std::string& candidate : known) {
    const std::size_t distance = edit_distance(word, candidate);
    if (distance >= best_distance) continue;
    best_distance = distance;
    advice = fmt::format("; did you mean {}?", quote(candidate));
  }
  return advice;
}

}  // namespace whowins::rules
