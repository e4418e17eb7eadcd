// The values of a query: numbers, characters, text and lists.
#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"
#include "solve/words.hpp"

namespace whowins::solve {
namespace {

constexpr std::size_t max_list_file_bytes = std::size_t{256} << 20;

bool is_between(std::string_view text, char first, char last) {
  return text.size() >= 2 && text.front() == first && text.back() == last;
}

class ValueParser {
 public:
  explicit ValueParser(Budget& budget) : budget_(budget), meter_(budget, "this list") {}

  Datum value(std::string_view text, rules::Type type) {
    if (type == rules::Type{}) return parse_scalar(text, budget_);
    if (!type.is_list()) return character(text);
    const bool is_word = type == rules::Type{1, true} && text != "[]" && !text.starts_with("['");
    if (is_word) {
      if (is_between(text, '"', '"')) text = text.substr(1, text.size() - 2);
      count(std::ssize(text), 0);
      return Datum::of_text(text);
    }
    if (text.ends_with(',')) {
      throw bad_input("{} ends in a comma; write a list with no spaces", quote(text));
    }
    std::vector<std::string_view> pieces = split_outside_brackets(text, ",", type.is_text);
    if (pieces.size() == 1 && is_between(text, '[', ']')) {
      text = trimmed(text.substr(1, text.size() - 2));
      pieces = split_outside_brackets(text, ",", type.is_text);
    }
    if (text.empty()) pieces.clear();
    for (const std::string_view piece : pieces) {
      if (type.depth > (type.is_text ? 2 : 1) && !piece.starts_with('[')) {
        throw bad_input("{} is not a list; a list of lists is written [[1,2],[2,3]]", quote(piece));
      }
    }
    return list(pieces, type);
  }

  /// Items stand between white space or commas, and each line is one of the inner lists.
  Datum file(std::string text, rules::Type type) {
    const auto is_line_end = [](char byte) { return byte == '\r' || byte == '\n'; };
    const bool has_rows =
        type.depth > (type.is_text ? 2 : 1) && text.find('[') == std::string::npos;
    std::ranges::replace_if(text, is_line_end, has_rows ? '\n' : ' ');
    const std::string_view all = trimmed(text);
    if (type == rules::Type{1, true} || all.starts_with('[')) return value(all, type);
    if (!has_rows) return list(words_of(all, " \t,;"), type);
    std::vector<Datum> rows;
    for (const std::string_view line : words_of(all, "\n")) {
      const std::vector<std::string_view> words = words_of(line, " \t,;");
      if (!words.empty()) rows.push_back(list(words, type.item()));
    }
    return Datum(std::move(rows));
  }

 private:
  static std::vector<std::string_view> words_of(std::string_view text,
                                                std::string_view separators) {
    std::vector<std::string_view> words = split_outside_brackets(text, separators);
    std::erase(words, "");
    return words;
  }

  static Datum character(std::string_view text) {
    if (text.size() == 3 && is_between(text, '\'', '\'')) text = text.substr(1, 1);
    if (text.size() != 1) throw bad_input("{} is not one character", quote(text));
    return Integer(static_cast<unsigned char>(text[0]));
  }

  Datum list(const std::vector<std::string_view>& pieces, rules::Type type) {
    std::vector<Datum> items;
    for (const std::string_view piece : pieces) {
      const std::size_t dots = type == rules::Type{1} ? piece.find("..") : std::string_view::npos;
      if (dots == std::string_view::npos) {
        const Datum& item = items.emplace_back(value(piece, type.item()));
        count(1, item.is_list() ? 0 : item.number());
        continue;
      }
      const Integer first = parse_scalar(piece.substr(0, dots), budget_);
      const Integer last = parse_scalar(piece.substr(dots + 2), budget_);
      if (last < first) throw bad_input("the range {} is empty", quote(piece));
      count(last - first + 1, std::max(abs(first), abs(last)));
      for (Integer item = first; item <= last; item += 1) items.emplace_back(item);
    }
    return Datum(std::move(items));
  }

  void count(const Integer& items, const Integer& largest) {
    items_ += items;
    if (items_ > max_list_items) {
      throw bad_input("a list has at most {} items", max_list_items);
    }
    meter_.add(items.to_double() * rules::bytes_for_an_item(largest));
  }

  Budget& budget_;
  Meter meter_;
  Integer items_;
};

}  // namespace

Datum parse_value(std::string_view text, rules::Type type, Budget& budget) {
  ValueParser parser(budget);
  if (!type.is_list() || !text.starts_with('@')) return parser.value(text, type);
  const std::string path(text.substr(1));
  const std::string content = read_file(path, max_list_file_bytes, budget);
  try {
    return parser.file(std::string(without_byte_order_mark(content, path)), type);
  } catch (const Error& error) {
    throw Error(error.kind(), fmt::format("{}: {}", path, error.what()));
  }
}

}  // namespace whowins::solve
