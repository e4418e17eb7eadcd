#include "solve/batch_file.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <optional>

#include "core/error.hpp"
#include "core/text.hpp"
#include "rules/lexer.hpp"
#include "solve/words.hpp"

namespace whowins::solve {
namespace {

using Cells = std::vector<std::string>;
constexpr auto nowhere = std::string_view::npos;

/// With its line and its reply, but without its numbers.
constexpr double bytes_for_a_query = 350;
/// A position is held by its query, by the request to an engine, and as the move in the reply.
constexpr double copies_of_a_position = 3;

struct Line {
  std::size_t number;
  std::string_view text;
};

Error fault_in(const std::string& source, std::size_t line, const std::string& cause) {
  return {Error::Kind::bad_input, fmt::format("{}, line {}: {}", source, line, cause), source,
          static_cast<int>(line), 1};
}

/// Where a comment starts. A spreadsheet's "#N/A" or "#VALUE!" is none: it stands for lost data.
std::size_t comment_start(std::string_view line) {
  const std::size_t start = line.find('#');
  if (start == nowhere) return nowhere;
  const std::string_view rest = line.substr(start + 1);
  const std::size_t end = rest.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ/0");
  const bool is_lost = rest.substr(0, end) == "N/A" ||
                       (end != 0 && end != nowhere && (rest[end] == '!' || rest[end] == '?'));
  return is_lost ? nowhere : start;
}

/// The lines that hold something. A line break inside double quotes belongs to its cell.
std::vector<Line> content_lines(std::string_view text, const std::string& source, Meter& meter,
                                Budget& budget) {
  std::vector<Line> lines;
  std::size_t number = 1;
  for (std::size_t start = 0; start < text.size();) {
    Line line{number, {}};
    const bool is_comment = comment_start(trimmed(text.substr(start, 80))) == 0;
    bool in_quotes = false;
    std::size_t end = start;
    for (; end < text.size(); ++end) {
      budget.tick();
      const char before = end == start ? ',' : text[end - 1];
      const bool may_open = !is_comment && std::string_view(",;\t \"").find(before) != nowhere;
      if (text[end] == '"') in_quotes = !in_quotes && may_open;
      if (text[end] == '\n' || (text[end] == '\r' && !text.substr(end).starts_with("\r\n"))) {
        ++number;
        if (!in_quotes) break;
      }
    }
    if (in_quotes) throw fault_in(source, line.number, "a '\"' is never closed");
    line.text = text.substr(start, end - start);
    if (line.text.ends_with('\r')) line.text.remove_suffix(1);
    const bool is_blank = line.text.find_first_not_of(" \t,;\"") == nowhere;
    const bool is_markup = line.text.starts_with("```") ||
                           (line.number == 1 && (line.text == "sep=;" || line.text == "sep=," ||
                                                 line.text == "sep=\t"));
    if (!is_comment && !is_blank && !is_markup) {
      meter.add(bytes_for_a_query);
      lines.push_back(line);
    }
    start = end + 1;
  }
  return lines;
}

/// Where a query holds text, any line may be one, so none is a comment, a title or a header.
std::vector<Line> whole_lines(std::string_view text, Meter& meter) {
  std::vector<Line> lines;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    text.remove_prefix(std::min<std::size_t>(text.starts_with("\r\n") ? 2 : 1, text.size()));
    if (trimmed(line).empty()) continue;
    meter.add(bytes_for_a_query);
    lines.push_back({number, line});
  }
  return lines;
}

Cells words_with_text(std::string_view line) {
  const std::vector<std::string_view> pieces = split_outside_brackets(line, " \t", true);
  Cells words(pieces.begin(), pieces.end());
  std::erase(words, "");
  return words;
}

/// The most memory that the cells and words of any one line can take.
double bytes_to_split(const std::vector<Line>& lines, Budget& budget) {
  constexpr std::size_t copies = 4;
  const auto separates = [](char letter) {
    return std::string_view(",;\t +").find(letter) != nowhere;
  };
  std::size_t most = 0;
  for (const Line& line : lines) {
    budget.tick(std::ssize(line.text));
    const auto cells = static_cast<std::size_t>(std::ranges::count_if(line.text, separates));
    most = std::max(most, line.text.size() + cells * sizeof(std::string));
  }
  return static_cast<double>(copies * most);
}

/// A semicolon or a tab wins over a comma, which may then be part of a cell.
char separator_of(std::string_view line) {
  std::string outside_quotes;
  bool in_quotes = false;
  for (const char letter : trimmed(line)) {
    in_quotes = in_quotes != (letter == '"');
    if (!in_quotes) outside_quotes += letter;
  }
  for (const char separator : {';', '\t', ','}) {
    if (outside_quotes.find(separator) != nowhere) return separator;
  }
  return ' ';
}

Cells split_cells(std::string_view line, char separator) {
  Cells cells(1);
  bool in_quotes = false;
  for (const char letter : line) {
    const bool separates = letter == separator || (separator == ' ' && letter == '\t');
    if (letter == '"') {
      in_quotes = !in_quotes;
    } else if (in_quotes || !separates) {
      cells.back() += letter;
    } else if (separator != ' ' || !cells.back().empty()) {
      cells.emplace_back();
    }
  }
  for (std::string& cell : cells) cell = std::string(trimmed(cell));
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return cells;
}

bool looks_like_number(std::string_view cell) {
  const std::size_t first = cell.find_first_not_of("+-( ");
  return first != nowhere && std::isdigit(static_cast<unsigned char>(cell[first])) != 0;
}

/// A spreadsheet's "1.200E+03", unless it has too few digits to show that nothing was rounded off.
std::optional<std::string> without_exponent(std::string_view cell) {
  const std::size_t sign = cell.find('+', 2);
  if (sign == nowhere || (cell[sign - 1] != 'e' && cell[sign - 1] != 'E')) return std::nullopt;
  std::size_t exponent = 0;
  const auto [end, failure] =
      std::from_chars(cell.data() + sign + 1, cell.data() + cell.size(), exponent);
  std::string digits(cell.substr(0, sign - 1));
  if (failure != std::errc() || end != cell.data() + cell.size() ||
      digits.find_first_not_of("-.0123456789") != nowhere)
    return std::nullopt;
  const std::size_t point = std::min(digits.find('.'), digits.size());
  digits.erase(point, 1);
  if (exponent > digits.size() - point) {
    throw bad_input("{} may have been rounded; write all its digits, or an exact form such as 12e8",
                    quote(cell));
  }
  if (digits.find_first_not_of('0', point + exponent) != nowhere) return std::nullopt;
  return digits.substr(0, point + exponent);
}

/// A spreadsheet may write 4 as "4.0". "4.000" is left to fail, since it could be four thousand.
std::string whole_number(std::string_view cell) {
  if (auto digits = without_exponent(cell)) return std::move(*digits);
  const std::size_t point = cell.find('.');
  const bool only_zeros = point != nowhere && cell.find_first_not_of('0', point + 1) == nowhere;
  return std::string(only_zeros && cell.size() != point + 4 ? cell.substr(0, point) : cell);
}

Cells words_of_query(std::string_view line) {
  Cells words;
  bool joins = false;
  for (const std::string_view piece :
       split_outside_brackets(line.substr(0, comment_start(line)), " \t;")) {
    if (piece.empty()) continue;
    const bool is_named = !split_word(piece).name.empty();
    if (words.empty() || is_named || !(joins || piece.starts_with('='))) words.emplace_back();
    // In "x=1,y=2" a comma starts a word, and in "S=1,3" it does not.
    bool is_first = true;
    for (const std::string_view item : split_outside_brackets(piece, ",")) {
      if (!is_first && !split_word(item).name.empty()) {
        words.emplace_back(item);
      } else {
        words.back() += (is_first ? "" : ",") + std::string(item);
      }
      is_first = false;
    }
    joins = piece.ends_with('=') || piece.ends_with(',');
  }
  for (std::string& word : words) {
    if (word.ends_with(',')) word.pop_back();
  }
  return words;
}

Cells words_of_row(std::string_view line) {
  line = trimmed(line.substr(0, comment_start(line)));
  const auto spaced = split_outside_brackets(line, " \t;");
  const auto has_inner_comma = [](std::string_view piece) {
    const auto items = split_outside_brackets(piece, ",");
    return items.size() > 1 && !items.front().empty() && !items[1].empty();
  };
  const bool is_sum = std::find(spaced.begin(), spaced.end(), "+") != spaced.end();
  if (spaced.size() > 1 && !is_sum && std::any_of(spaced.begin(), spaced.end(), has_inner_comma)) {
    throw bad_input(
        "this row mixes separators, so a comma could be part of a number; use one kind");
  }
  Cells words;
  for (const std::string_view piece : spaced) {
    std::string word(piece);
    if (word.find("\",\"") == nowhere && word.starts_with('"') && has_inner_comma(word)) {
      throw bad_input("{} could be one number or several; write thousands as 1_000", quote(word));
    }
    std::erase(word, '"');
    word.erase(word.find_last_not_of(',') + 1);
    word.erase(0, word.find_first_not_of(','));
    if (word.empty()) continue;
    std::string cleaned;
    for (const std::string_view item : split_outside_brackets(word, ",")) {
      cleaned += (cleaned.empty() ? "" : ",") + whole_number(item);
    }
    words.push_back(std::move(cleaned));
  }
  return words;
}

/// A line of names. A column that the rules do not know has an empty name here.
class Header {
 public:
  static std::optional<Header> read(const rules::Rules& rules, std::string_view line) {
    if (line.find('=') != nowhere) return std::nullopt;
    Header header;
    header.separator_ = separator_of(line);
    header.titles_ = split_cells(line, header.separator_);
    for (const std::string& title : header.titles_) {
      if (looks_like_number(title)) return std::nullopt;
      header.names_.push_back(name_for(rules, title, header.titles_));
    }
    const auto is_known = [](const std::string& name) { return !name.empty(); };
    if (std::none_of(header.names_.begin(), header.names_.end(), is_known)) return std::nullopt;
    return header;
  }

  [[nodiscard]] std::string ignored_columns() const {
    std::string list;
    for (std::size_t i = 0; i < names_.size(); ++i) {
      if (names_[i].empty()) list += (list.empty() ? "" : ", ") + quote(titles_[i]);
    }
    return list;
  }

  /// None for a line that repeats the header.
  [[nodiscard]] std::optional<Cells> words_of(std::string_view line) const {
    const bool is_one_column = titles_.size() == 1;
    Cells cells = split_cells(line, separator_);
    if (cells.size() == 1 && !is_one_column) cells = split_cells(line, separator_of(line));
    if (cells == titles_) return std::nullopt;
    if (cells.size() > names_.size() || (separator_ == ' ' && cells.size() < names_.size())) {
      throw bad_input("this row has {} cells, but the header has {}", cells.size(), names_.size());
    }
    cells.resize(names_.size());
    Cells words;
    for (std::size_t i = 0; i < names_.size(); ++i) {
      if (names_[i].empty()) continue;
      if (cells[i].empty()) throw bad_input("the cell for {} is empty", names_[i]);
      if (cells[i].find(" + ") != nowhere)
        throw bad_input("the cell for {} holds a sum; write sums in a file with no header",
                        names_[i]);
      words.push_back(names_[i] + "=" + whole_number(cells[i]));
    }
    return words;
  }

 private:
  /// A title in another letter case counts where it can mean only one name.
  static std::string name_for(const rules::Rules& rules, const std::string& title,
                              const Cells& titles) {
    Cells names{"player"};
    for (const auto& parameter : rules.parameters) names.push_back(parameter.name);
    for (std::size_t i = 0; i < rules.named_coordinates(); ++i) {
      names.push_back(rules.coordinates[i].name);
    }
    if (std::find(names.begin(), names.end(), title) != names.end()) return title;
    std::erase_if(names, [&](const std::string& name) {
      return !rules::same_letters(title, name) ||
             std::find(titles.begin(), titles.end(), name) != titles.end();
    });
    return names.size() == 1 ? names[0] : "";
  }

  char separator_ = ' ';
  Cells titles_;
  Cells names_;
};

bool is_row_of_numbers(std::string_view line) {
  const Cells cells = split_cells(line, separator_of(line));
  return std::all_of(cells.begin(), cells.end(), looks_like_number);
}

/// The last line of names before the first line of data, so that a title above it may hold a name.
std::optional<std::size_t> find_header(const rules::Rules& rules, const std::vector<Line>& lines) {
  constexpr std::size_t most_title_lines = 10;
  std::optional<std::size_t> found;
  for (std::size_t i = 0; i < std::min(lines.size(), most_title_lines); ++i) {
    const std::string_view text = lines[i].text;
    const Cells cells = split_cells(text, separator_of(text));
    const bool is_query = text.find('=') != nowhere;
    if (Header::read(rules, text)) {
      found = i;
    } else if (found ? std::any_of(cells.begin(), cells.end(), looks_like_number)
                     : is_query || is_row_of_numbers(text)) {
      break;
    }
  }
  return found;
}

}  // namespace

Batch parse_batch(const rules::Rules& rules, std::string_view text, const std::string& source,
                  const std::vector<std::string>& common_words, bool is_sum, Budget& budget) {
  text = without_byte_order_mark(text, source);
  const Reservation for_text(budget, "this batch", static_cast<double>(text.size()));
  Meter meter(budget, "this batch");
  Batch batch;
  Cells common_rest;
  for (const std::string& word : common_words) {
    if (!take_argument(rules, split_word(word), batch.arguments, budget))
      common_rest.push_back(word);
  }
  const auto may_be_text = [&](const rules::Declaration& declared) {
    return declared.is_text && !batch.arguments.contains(declared.name);
  };
  const bool has_text = std::ranges::any_of(rules.coordinates, may_be_text) ||
                        std::ranges::any_of(rules.parameters, may_be_text);
  std::size_t line_number = 0;
  bool may_be_a_count = false;
  try {
    const std::vector<Line> lines =
        has_text ? whole_lines(text, meter) : content_lines(text, source, meter, budget);
    const Reservation splitting(budget, "the longest line of this batch",
                                bytes_to_split(lines, budget));
    batch.queries.reserve(lines.size());
    std::optional<Header> header;
    const auto header_index = has_text ? std::nullopt : find_header(rules, lines);
    if (header_index) {
      header = Header::read(rules, lines[*header_index].text);
      if (*header_index > 0) batch.notes.emplace_back("the lines above the header are ignored");
      if (const std::string ignored = header->ignored_columns(); !ignored.empty()) {
        batch.notes.push_back("these columns are ignored: " + ignored);
      }
    }
    for (std::size_t i = header_index ? *header_index + 1 : 0; i < lines.size(); ++i) {
      const std::string_view line = lines[i].text;
      line_number = lines[i].number;
      may_be_a_count = false;
      budget.tick(10 * std::ssize(line));
      const bool has_names = line.substr(0, comment_start(line)).find('=') != nowhere;
      if (!header && !has_names && !has_text &&
          std::isalpha(static_cast<unsigned char>(trimmed(line)[0])) != 0 &&
          line.find('(') == nowhere) {
        throw bad_input(
            "{} is not a query, nor a header with names from the rules; a title or a "
            "comment starts with '#'",
            quote(line));
      }
      const auto own = has_text    ? words_with_text(line)
                       : header    ? header->words_of(line)
                       : has_names ? words_of_query(line)
                                   : words_of_row(line);
      if (!own) continue;
      may_be_a_count = i == 0 && *own == Cells{std::to_string(lines.size() - 1)};
      Cells words = common_rest;
      words.insert(words.end(), own->begin(), own->end());
      batch.queries.push_back(parse_query(rules, words, is_sum, batch.arguments, budget));
      Query& query = batch.queries.back();
      query.line = line_number;
      meter.add(bytes_of(query.arguments));
      for (const Position& part : query.game) meter.add(copies_of_a_position * bytes_of(part));
      if (may_be_a_count && lines.size() > 1)
        batch.notes.emplace_back("the first line is read as a query, not as the number of queries");
      for (const auto& [name, value] : query.arguments) {
        if (batch.arguments.contains(name)) throw bad_input("{} is given twice", name);
      }
    }
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::bad_input || line_number == 0) throw;
    const std::string advice =
        may_be_a_count ? "; if this line counts the queries, leave it out" : "";
    throw fault_in(source, line_number, error.what() + advice);
  }
  if (batch.queries.empty()) batch.notes.emplace_back("there are no queries");
  batch.memory = meter.charge();
  return batch;
}

}  // namespace whowins::solve
