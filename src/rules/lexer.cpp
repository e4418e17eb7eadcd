#include "rules/lexer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "core/text.hpp"
#include "rules/arithmetic.hpp"

namespace whowins::rules {
namespace {

using Advice = std::pair<std::string_view, std::string_view>;

/// Longer spellings come before their prefixes. An empty advice marks a symbol of the language.
constexpr auto symbols = std::to_array<Advice>({
    {"...", "a range has two dots, as in 1..n"},
    {"&&", "write 'and' for '&&'"},
    {"||", "write 'or' for '||'"},
    {"//", "a comment starts with '#', and '/' already rounds down"},
    {"/*", "a comment starts with '#'"},
    {"=<", "write '<=' for '=<'"},
    {"=>", "write '>=' for '=>'"},
    {"<>", "write '!=' for '<>'"},
    {"**", ""},
    {"<<", ""},
    {">>", ""},
    {"<=", ""},
    {">=", ""},
    {"==", ""},
    {"!=", ""},
    {"..", ""},
    {"^", "'^' is ambiguous: write '**' for a power, or 'xor' for exclusive or"},
    {"!", "write 'not' for '!'"},
    {";", "write one statement a line with no ';', and put ',' between coordinates"},
    {"‘", "write a plain ' around a character"},
    {"{", "a list stands in square brackets, as in [1, 3, 4]"},
    {"~", "there is no '~': write 'not x' for a condition, or '-1 - x' to flip the bits"},
    {"−", "write a plain '-' for this dash"},
    {"–", "write a plain '-' for this dash"},
    {"—", "write a plain '-' for this dash"},
    {"×", "write '*' to multiply"},
    {"≤", "write '<='"},
    {"≥", "write '>='"},
    {"≠", "write '!='"},
    {"…", "a range has two plain dots, as in 1..n"},
    {"(", ""},
    {")", ""},
    {"[", ""},
    {"]", ""},
    {",", ""},
    {"+", ""},
    {"-", ""},
    {"*", ""},
    {"/", ""},
    {"%", ""},
    {"&", ""},
    {"|", ""},
    {"<", ""},
    {">", ""},
    {"=", ""},
    {"?", ""},
    {":", ""},
    {".", ""},
});

bool is_digit(char c) { return '0' <= c && c <= '9'; }
char lower_case(char c) { return 'A' <= c && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
bool is_letter(char c) { return ('a' <= lower_case(c) && lower_case(c) <= 'z') || c == '_'; }

class Lexer {
 public:
  Lexer(const std::shared_ptr<const SourceText>& source, Meter& meter)
      : source_(source), text_(source->text), meter_(meter) {}

  std::deque<Token> run() {
    while (at_ < text_.size()) {
      if (take(" ") || take("\t") || take("\f") || take("\u00A0")) continue;
      if (take("\n") || take("\r")) {
        line_start_ = at_;
      } else if (peek() == '#') {
        at_ = std::min(text_.find_first_of("\r\n", at_), text_.size());
      } else {
        read_token();
      }
    }
    if (!open_brackets_.empty()) fail(open_brackets_.back(), "this bracket is never closed");
    end_statement();
    return std::move(tokens_);
  }

 private:
  [[noreturn]] void fail(std::size_t offset, std::string_view message) const {
    throw Place{source_, offset}.error(message);
  }
  [[nodiscard]] char peek(std::size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
  }
  bool take(std::string_view expected) {
    if (!text_.substr(at_).starts_with(expected)) return false;
    at_ += expected.size();
    return true;
  }
  [[nodiscard]] std::string_view since(std::size_t start) const {
    return text_.substr(start, at_ - start);
  }
  void keep(Token token) {
    meter_.add(sizeof(Token) + extra_bytes(token.value));
    tokens_.push_back(std::move(token));
  }
  void end_statement() {
    if (!tokens_.empty()) keep({Token::Kind::end_of_statement, "", last_token_end_});
  }

  void read_token() {
    const bool first_on_line = last_token_end_ < line_start_;
    const bool inside_brackets = !open_brackets_.empty();
    Token token = next_token();
    const bool continues =
        token.kind == Token::Kind::word &&
        (same_letters(token.spelling, "for") || same_letters(token.spelling, "if") ||
         (same_letters(token.spelling, "gain") && first_on_line));
    if (continues && !inside_brackets && token.offset == line_start_ && !tokens_.empty()) {
      fail(token.offset, "indent this line to continue the statement above");
    }
    if (first_on_line && !inside_brackets && !continues) end_statement();
    keep(std::move(token));
    last_token_end_ = at_;
  }

  Token next_token() {
    const std::size_t start = at_;
    if (is_digit(peek())) return read_number();
    if (take("\"") || take("“")) return read_text(start);
    if (take("'")) return read_character(start);
    if (!is_letter(peek())) return read_symbol();
    while (is_letter(peek()) || is_digit(peek())) ++at_;
    return {Token::Kind::word, since(start), start};
  }

  std::string read_digits() {
    std::string digits;
    for (; is_digit(peek()) || (peek() == '_' && is_digit(peek(1))); ++at_) {
      if (peek() != '_') digits += peek();
    }
    return digits;
  }

  Token read_number() {
    const std::size_t start = at_;
    const Integer digits{mpz_class(read_digits(), 10)};
    Integer exponent;
    if (lower_case(peek()) == 'e' && is_digit(peek(1))) {
      ++at_;
      exponent = Integer(mpz_class(read_digits(), 10));
    }
    if (peek() == '.' && is_digit(peek(1))) {
      fail(start, "numbers are whole: write 1500 or 15e2, and a range as 1..5");
    }
    if (since(start) == "0" && (lower_case(peek()) == 'x' || lower_case(peek()) == 'b')) {
      fail(start, "numbers are decimal: write 255, or 2**8 - 1");
    }
    if (is_letter(peek())) {
      fail(at_, fmt::format("a name cannot touch a number: to multiply, write '{}*...'",
                            since(start).substr(0, 20)));
    }
    try {
      Integer value = calculate(Op::multiply, digits, calculate(Op::power, 10, exponent));
      // A few letters such as 1e300000 make a large number, so their total has a limit too.
      number_bits_ += value.bit_length();
      if (number_bits_ > 64 * max_value_bits) fail(start, "there are too many huge numbers");
      return {Token::Kind::number, since(start), start, std::move(value)};
    } catch (const Fault& fault) {
      fail(start, fault.what());
    }
  }

  Token read_character(std::size_t start) {
    if (peek() < ' ' || peek() > '~' || peek(1) != '\'') {
      fail(start,
           "single quotes hold one ASCII character; text, or a player's name, stands in double "
           "quotes");
    }
    at_ += 2;
    return {Token::Kind::character, since(start), start, text_[start + 1]};
  }

  Token read_text(std::size_t start) {
    const std::size_t first = at_;
    for (;; ++at_) {
      const std::string_view content = since(first);
      if (take("\"") || (text_[start] != '"' && take("”"))) {
        return {Token::Kind::text, content, start};
      }
      if (static_cast<unsigned char>(peek()) < ' ') {
        fail(start, "this name needs a closing '\"' on the same line, and no control character");
      }
    }
  }

  Token read_symbol() {
    const std::size_t start = at_;
    for (const auto& [symbol, advice] : symbols) {
      if (!take(symbol)) continue;
      if (!advice.empty()) fail(start, advice);
      match_bracket(start);
      return {Token::Kind::symbol, since(start), start};
    }
    if (static_cast<unsigned char>(peek()) >= 0x80) {
      fail(start, "outside comments and quotes, the rules use ASCII letters and signs only");
    }
    fail(start, fmt::format("{} has no meaning here", quote(text_.substr(start, 1))));
  }

  void match_bracket(std::size_t offset) {
    const char bracket = text_[offset];
    if (bracket == '(' || bracket == '[') {
      if (open_brackets_.size() == max_bracket_nesting) {
        fail(offset, fmt::format("brackets nest more than {} deep", max_bracket_nesting));
      }
      open_brackets_.push_back(offset);
    } else if (bracket == ')' || bracket == ']') {
      if (open_brackets_.empty()) fail(offset, "this bracket closes nothing");
      const char expected = text_[open_brackets_.back()] == '(' ? ')' : ']';
      if (bracket != expected) fail(offset, fmt::format("expected '{}' here", expected));
      open_brackets_.pop_back();
    }
  }

  std::shared_ptr<const SourceText> source_;
  std::string_view text_;
  Meter& meter_;
  std::size_t at_ = 0;
  std::size_t line_start_ = 0;
  std::size_t last_token_end_ = 0;
  std::int64_t number_bits_ = 0;
  std::vector<std::size_t> open_brackets_;
  std::deque<Token> tokens_;
};

}  // namespace

std::deque<Token> tokenize(const std::shared_ptr<const SourceText>& source, Meter& meter) {
  return Lexer(source, meter).run();
}

bool same_letters(std::string_view word, std::string_view keyword) {
  return std::equal(word.begin(), word.end(), keyword.begin(), keyword.end(),
                    [](char a, char b) { return lower_case(a) == lower_case(b); });
}

}  // namespace whowins::rules
