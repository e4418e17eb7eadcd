#include "rules/source_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace whowins::rules {
namespace {

bool starts_a_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) != 0x80; }

std::size_t count_characters(std::string_view text) {
  return static_cast<std::size_t>(std::count_if(text.begin(), text.end(), starts_a_character));
}

}  // namespace

SourceText::SourceText(std::string its_name, std::string its_text)
    : name(std::move(its_name)), text(std::move(its_text)) {
  for (std::uint32_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n')) line_starts.push_back(i + 1);
  }
}

int Place::line() const {
  if (!source) return 0;
  const std::vector<std::uint32_t>& starts = source->line_starts;
  return static_cast<int>(std::upper_bound(starts.begin(), starts.end(), offset) - starts.begin());
}

int Place::column() const {
  if (!source) return 0;
  const std::string_view before = std::string_view(source->text).substr(0, offset);
  return static_cast<int>(count_characters(before.substr(before.find_last_of("\r\n") + 1))) + 1;
}

std::string Place::describe(std::string_view severity, std::string_view message) const {
  if (!source) return std::string(message);
  const std::string_view text = source->text;
  const std::size_t line_start = text.substr(0, offset).find_last_of("\r\n") + 1;
  const std::size_t line_end = std::min(text.find_first_of("\r\n", offset), text.size());

  constexpr std::size_t context = 100;  // Of a longer line, only the part around the caret.
  std::size_t from = offset - std::min(offset - line_start, context);
  std::size_t to = std::min(line_end, offset + context);
  while (from < offset && !starts_a_character(text[from])) ++from;
  while (to < line_end && !starts_a_character(text[to]) && to > offset) --to;
  std::string shown(text.substr(from, to - from));
  std::replace_if(shown.begin(), shown.end(), [](unsigned char byte) { return byte < ' '; }, ' ');

  const std::string number = std::to_string(line());
  return fmt::format("{}:{}:{}: {}: {}\n  {} | {}\n  {:{}} | {:>{}}", source->name, number,
                     column(), severity, message, number, shown, "", number.size(), "^",
                     count_characters(text.substr(from, offset - from)) + 1);
}

Error Place::error(std::string_view message) const {
  return {Error::Kind::bad_input, describe("error", message), source ? source->name : "", line(),
          column()};
}

}  // namespace whowins::rules
