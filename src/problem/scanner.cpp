#include "problem/scanner.hpp"

#include <algorithm>
#include <limits>
#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "core/text.hpp"
#include "rules/arithmetic.hpp"

namespace whowins::problem {
namespace {

bool is_blank(char byte) { return byte == ' ' || ('\t' <= byte && byte <= '\r'); }
bool ends_json_word(char byte) { return byte == ',' || byte == ']' || byte == '='; }

}  // namespace

Scanner::Scanner(std::string_view text, const std::string& source)
    : source_(source), rest_(without_byte_order_mark(text, source)) {}

bool Scanner::at_end() {
  std::size_t lines = 0;
  std::size_t i = 0;
  for (; i < rest_.size() && is_blank(rest_[i]); ++i) {
    lines += rest_[i] == '\r' || (rest_[i] == '\n' && (i == 0 || rest_[i - 1] != '\r')) ? 1 : 0;
  }
  rest_.remove_prefix(i);
  if (!rest_.empty()) line_ += lines;  // So that a short input is blamed on its last word.
  return rest_.empty();
}

bool Scanner::take(std::string_view symbol) {
  if (at_end() || !rest_.starts_with(symbol)) return false;
  rest_.remove_prefix(symbol.size());
  return true;
}

std::string_view Scanner::word(bool is_json) {
  at_end();
  const auto ends = [&](char byte) { return is_blank(byte) || (is_json && ends_json_word(byte)); };
  const std::string_view found(rest_.begin(), std::ranges::find_if(rest_, ends));
  rest_.remove_prefix(found.size());
  return found;
}

Integer Scanner::number(const std::string& name, bool is_json) {
  const bool follows_one_space = rest_.size() > 1 && rest_[0] == ' ' && !is_blank(rest_[1]);
  if (follows_one_space) {
    rest_.remove_prefix(1);
  } else {
    at_end();
  }
  const char* const end = rest_.data() + rest_.size();
  const bool is_negative = rest_.starts_with('-');
  const char* const first = rest_.data() + (is_negative ? 1 : 0);
  const char* after = first;
  std::uint64_t magnitude = 0;
  for (; after != end && '0' <= *after && *after <= '9'; ++after)
    magnitude = 10 * magnitude + static_cast<std::uint64_t>(*after - '0');
  const auto value = static_cast<std::int64_t>(magnitude);
  if (after == first || after - first > std::numeric_limits<std::uint64_t>::digits10 || value < 0 ||
      (after != end && !is_blank(*after) && !(is_json && ends_json_word(*after)))) {
    return unusual_number(name, is_json);
  }
  rest_ = {after, end};
  return is_negative ? -value : value;
}

Integer Scanner::unusual_number(const std::string& name, bool is_json) {
  const std::string_view before = rest_;
  const std::string_view found = word(is_json);
  if (is_json && (found == "true" || found == "false")) return found == "true";
  const std::string_view digits = found.substr(found.starts_with('-') || found.starts_with('+'));
  if (digits.empty() || digits.find_first_not_of("0123456789") != std::string_view::npos) {
    rest_ = before;
    fail_expecting("a whole number for " + name);
  }
  if (std::ssize(digits) > rules::max_value_bits * 3 / 10) {
    throw error(fmt::format("a number has at most {} digits", rules::max_value_bits * 3 / 10));
  }
  const Integer size{mpz_class(std::string(digits), 10)};
  return found.starts_with('-') ? -size : size;
}

std::string Scanner::string(const std::string& name) {
  if (at_end() || rest_[0] != '"') fail_expecting("text in double quotes for " + name);
  std::size_t end = 1;
  while (end < rest_.size() && rest_[end] != '"') end += rest_[end] == '\\' ? 2 : 1;
  const std::string_view quoted = rest_.substr(0, end + 1);
  const nlohmann::json text = nlohmann::json::parse(quoted, nullptr, false);
  if (!text.is_string()) throw error(quote(quoted) + " is not a JSON string");
  rest_.remove_prefix(quoted.size());
  return text;
}

void Scanner::fail_expecting(std::string_view wanted) {
  const std::string_view found = word();
  throw error(fmt::format("expected {}, but {}", wanted,
                          found.empty() ? "the input ends" : "found " + quote(found)));
}

Error Scanner::error_at(const std::string& source, std::size_t line, std::string_view cause) {
  return {Error::Kind::bad_input, fmt::format("{}:{}: {}", source, line, cause), source,
          static_cast<int>(line), 1};
}

}  // namespace whowins::problem
