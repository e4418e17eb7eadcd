#pragma once

#include <deque>
#include <string_view>

#include "core/meter.hpp"
#include "rules/source_text.hpp"

namespace whowins::rules {

constexpr std::size_t max_bracket_nesting = 100;

struct Token {
  enum class Kind : std::uint8_t { word, number, character, text, symbol, end_of_statement };
  Kind kind;
  std::string_view spelling;  // Of a text, what stands between the quotes.
  std::size_t offset;
  Integer value{};
};

/// The tokens of `source`, which they point into. Every statement closes with an
/// `end_of_statement`, and its brackets match.
std::deque<Token> tokenize(const std::shared_ptr<const SourceText>& source, Meter& meter);

/// Whether `word` is the lower-case `keyword` in any letter case.
bool same_letters(std::string_view word, std::string_view keyword);

}  // namespace whowins::rules
