#include "judge/number_reader.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "core/error.hpp"
#include "core/text.hpp"

namespace whowins::judge {
namespace {

constexpr std::size_t block_bytes = 1 << 16;
constexpr std::size_t digits_in_a_word = 18;

constexpr bool is_space(char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); }
constexpr bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

const char* advice_for(std::string_view word) {
  if (word.find("\xC2\xA0") != std::string_view::npos) return "; it holds a no-break space";
  if (word.find_first_of(",;|") == std::string_view::npos) return "";
  return "; write plain digits, with spaces between numbers";
}

}  // namespace

Integer parse_decimal(std::string_view word) {
  const bool negative = word.starts_with('-');
  const std::string_view digits = word.substr(negative || word.starts_with('+') ? 1 : 0);
  if (digits.empty() || !std::all_of(digits.begin(), digits.end(), is_digit)) {
    throw bad_input("{} is not an integer{}", quote(word), advice_for(word));
  }
  if (digits.size() > most_digits) {
    throw bad_input("{} is longer than the limit of {} digits", quote(word), most_digits);
  }
  const Integer size(mpz_class(std::string(digits), 10));
  return negative ? -size : size;
}

std::string shown(const Integer& value) {
  constexpr std::size_t kept = 20;
  std::string text = value.to_string();
  if (text.size() > 3 * kept) text.replace(kept, text.size() - 2 * kept, "...");
  return text;
}

void NumberReader::CloseFile::operator()(std::FILE* file) const {
  if (file != stdin) std::fclose(file);
}

NumberReader::NumberReader(const std::string& path)
    : name_(path == "-" ? "standard input" : path),
      file_(path == "-" ? stdin : std::fopen(path.c_str(), "rb")) {
  if (!file_) throw bad_input("cannot read {}: {}", name_, std::strerror(errno));
}

bool NumberReader::read(Integer& value) {
  if (!skip_spaces()) return false;
  number_line_ = line_;
  const char* const start = text_.data() + next_;
  std::size_t length = 0;
  std::uint64_t plain = 0;
  for (; is_digit(start[length]); ++length) plain = plain * 10 + (start[length] - '0');
  if (!is_space(start[length]) || length > digits_in_a_word) {
    read_any_word(value);
    return true;
  }
  value = static_cast<std::int64_t>(plain);
  next_ += length;
  return true;
}

[[gnu::noinline]] void NumberReader::read_any_word(Integer& value) {
  const std::size_t start = next_;
  while (!is_space(text_[next_])) ++next_;
  try {
    value = parse_decimal(std::string_view(text_).substr(start, next_ - start));
  } catch (const Error& error) {
    throw error_at(line_, error.what());
  }
}

Error NumberReader::error_at(std::int64_t line, std::string_view cause) const {
  return bad_input("{}, line {}: {}", name_, line, cause);
}

bool NumberReader::skip_spaces() {
  do {
    for (; next_ < end_; ++next_) {
      const char letter = text_[next_];
      if (!is_space(letter)) {
        after_return_ = false;
        return true;
      }
      if (letter == '\r' || (letter == '\n' && !after_return_)) ++line_;
      after_return_ = letter == '\r';
    }
  } while (read_block());
  return false;
}

bool NumberReader::read_block() {
  if (at_end_) return false;
  text_.erase(0, end_);
  const std::size_t carried = text_.size();
  text_.resize(carried + block_bytes);
  const std::size_t count = std::fread(text_.data() + carried, 1, block_bytes, file_.get());
  if (std::ferror(file_.get()) != 0) {
    throw bad_input("cannot read {}: {}", name_, std::strerror(errno));
  }
  text_.resize(carried + count);
  if (at_start_) text_.erase(0, text_.size() - without_byte_order_mark(text_, name_).size());
  at_start_ = false;
  at_end_ = count < block_bytes;

  // A word that is already too long is ended here, and `read` refuses it.
  if (at_end_ || carried > most_digits + 1) text_ += ' ';
  next_ = 0;
  end_ = text_.rend() - std::find_if(text_.rbegin(), text_.rend(), is_space);
  return true;
}

}  // namespace whowins::judge
