// A statement is prose around formulas, whatever method made it. A formula is a run of words with
// no English in them. It is typeset from its tree if the rule language can read it, and otherwise,
// as "φ = (1 + √5)/2" is, sign by sign. Tested in tests/present/latex_test.cpp.
#include "present/latex.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <span>
#include <utility>

#include "present/latex_formula.hpp"

namespace whowins::present {
namespace {

using Words = std::vector<std::string>;

constexpr auto latex_signs = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"⌊", R"(\lfloor )"},
    {"⌋", R"(\rfloor )"},
    {"φ", R"(\varphi )"},
    {"α", R"(\alpha )"},
    {"β", R"(\beta )"},
    {"γ", R"(\gamma )"},
    {"ν", R"(\nu )"},
    {"²", "^2"},
    {"...", R"(\dots )"},
    {"->", R"(\to )"},
    {"==", "="},
    {"!=", R"(\ne )"},
    {"<=", R"(\le )"},
    {">=", R"(\ge )"},
    {"%", R"(\bmod )"},
    {"*", R"(\cdot )"},
    {" / ", R"( \mathbin{\mathrm{div}} )"},
});

bool is_name_letter(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

/// The name or the number that `text` begins with, if any.
std::string_view first_token(std::string_view text) {
  return text.substr(0, std::ranges::find_if_not(text, is_name_letter) - text.begin());
}

bool is_numeral(std::string_view token) { return token[0] >= '0' && token[0] <= '9'; }

bool is_connective(std::string_view word) {
  return word == "and" || word == "or" || word == "xor" || word == "in" || word == "not";
}

int depth_after(std::string_view text, int depth) {
  for (const char letter : text) {
    depth += letter == '(' || letter == '[' ? 1 : letter == ')' || letter == ']' ? -1 : 0;
  }
  return depth;
}

Words split(std::string_view text, char separator) {
  Words parts(1);
  for (const char letter : text) {
    letter == separator ? void(parts.emplace_back()) : parts.back().push_back(letter);
  }
  return parts;
}

class TheoremWriter {
 public:
  explicit TheoremWriter(check::Subject& subject) : subject_(subject) {}

  std::string line(const std::string& text) {
    Words words = split(text, ' ');
    std::erase(words, "");
    std::string written;
    for (std::span<const std::string> rest = words; !rest.empty();) {
      const std::size_t length = formula_length(rest);
      std::string part = rest[0];
      for (std::size_t i = 1; i < length; ++i) part += " " + rest[i];
      rest = rest.subspan(std::max<std::size_t>(length, 1));
      const std::string mark = ends_a_phrase(part) ? part.substr(part.size() - 1) : "";
      part.resize(part.size() - mark.size());
      written += (length > 0 ? "$" + formula(part) + "$" : latex_text(part)) + mark;
      if (!rest.empty()) written += ' ';
    }
    return written;
  }

 private:
  static bool ends_a_phrase(std::string_view word) {
    return word.size() > 1 && !word.ends_with("...") &&
           std::string_view(".,;:").find(word.back()) != std::string_view::npos;
  }

  [[nodiscard]] bool is_variable(std::string_view token) const {
    return std::ranges::count(subject_.rules().variable_names, token) > 0;
  }

  [[nodiscard]] bool has_english(std::string_view word, int depth) const {
    while (!word.empty()) {
      const std::string_view token = first_token(word);
      word.remove_prefix(std::max<std::size_t>(token.size(), 1));
      if (token.empty() || is_numeral(token) || word.starts_with('(')) continue;
      const bool is_clause = token == "for" || token == "if" || token == "let" || token == "step";
      const bool is_name =
          token == "a" ? is_variable(token) : token.size() == 1 || is_variable(token);
      if (!is_name && !is_connective(token) && !(is_clause && depth > 0)) return true;
    }
    return false;
  }

  /// How many of the first words make one formula.
  [[nodiscard]] std::size_t formula_length(std::span<const std::string> words) const {
    if (is_connective(words[0]) && words[0] != "not") return 0;
    std::size_t length = 0;
    int depth = 0;
    for (std::size_t i = 0; i < words.size() && !has_english(words[i], depth); ++i) {
      const bool is_juxtaposed = i > 0 && is_name_letter(words[i - 1].back()) &&
                                 is_name_letter(words[i][0]) && !is_connective(words[i - 1]) &&
                                 !is_connective(words[i]);
      if (depth == 0 && is_juxtaposed) break;
      depth = depth_after(words[i], depth);
      if (depth == 0 && !is_connective(words[i])) length = i + 1;
      if (depth <= 0 && ends_a_phrase(words[i])) break;
    }
    // Alone, a name such as `a` or `player` is a word, unless it is the subject of a verb.
    const std::string& first = words[0];
    const bool may_be_english = first == "a" || (first.size() > 1 && is_variable(first));
    const bool is_subject = words.size() > 1 && (words[1] == "is" || words[1] == "ends");
    if (length == 2 && first == "not" && words[1] == "a" && words.size() > 2) return 0;
    return length == 1 && may_be_english && !is_subject ? 0 : length;
  }

  std::string formula(const std::string& text) {
    if (const Words items = tuple_items(text); items.size() > 1) {
      std::string tuple;
      for (const std::string& item : items) tuple += (tuple.empty() ? "(" : ", ") + formula(item);
      return tuple + ")";
    }
    // Digits alone stay as they are: "01" is a letter of an automaton.
    const auto is_letter = [](unsigned char letter) { return std::isalpha(letter) != 0; };
    if (std::ranges::none_of(text, is_letter)) return by_signs(text);
    try {
      return latex_of(subject_.parse(text, "statement"), subject_.rules());
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::bad_input) throw;
      return by_signs(text);
    }
  }

  /// Empty unless one pair of brackets holds all of `text`.
  static Words tuple_items(std::string_view text) {
    if (!text.starts_with('(')) return {};
    Words items(1);
    int depth = 1;
    for (std::size_t i = 1; i + 1 < text.size(); ++i) {
      depth = depth_after(text.substr(i, 1), depth);
      if (depth == 0) return {};
      if (depth == 1 && text[i] == ',') {
        items.emplace_back();
      } else if (text[i] != ' ' || !items.back().empty()) {
        items.back() += text[i];
      }
    }
    return items;
  }

  static std::string by_signs(std::string_view text) {
    std::string written;
    const auto take = [&](std::size_t length) {
      return std::exchange(text, text.substr(length)).substr(0, length);
    };
    while (!text.empty()) {
      const auto sign = std::ranges::find_if(
          latex_signs, [&](const auto& one) { return text.starts_with(one.first); });
      const std::string_view token = first_token(text);
      if (constexpr std::string_view root = "√"; text.starts_with(root)) {
        take(root.size());
        written += R"(\sqrt{)" + latex_text(take(first_token(text).size())) + "}";
      } else if (sign != latex_signs.end()) {
        take(sign->first.size());
        written += sign->second;
      } else if (token.empty() || is_numeral(token)) {
        written += latex_text(take(std::max<std::size_t>(token.size(), 1)));
      } else {
        take(token.size());
        written +=
            is_connective(token) ? R"(\text{ )" + std::string(token) + " }" : latex_name(token);
      }
    }
    return written;
  }

  check::Subject& subject_;
};

}  // namespace

std::string to_latex(const std::string& scope, const std::string& statement,
                     check::Subject& subject) {
  TheoremWriter writer(subject);
  std::string text = "\\begin{theorem}\n" + writer.line("This holds for " + scope + ".");
  std::size_t last_indent = 0;
  for (const std::string& line : split(statement, '\n')) {
    const std::size_t indent = std::min(line.find_first_not_of(' '), line.size());
    text += indent > 0 || last_indent > 0 ? " \\\\\n" : "\n";
    if (indent > 0) text += "\\hspace*{" + std::to_string(indent / 2) + "em}";
    text += writer.line(line);
    last_indent = indent;
  }
  return text + "\n\\end{theorem}\n";
}

}  // namespace whowins::present
