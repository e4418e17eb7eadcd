#include "core/text.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <sstream>

#include "core/error.hpp"

namespace whowins {
namespace {

class InputFile {
 public:
  /// Without O_NONBLOCK, opening a named pipe would wait for its writer.
  explicit InputFile(const std::string& path)
      : is_stdin_(path == "-"),
        name_(is_stdin_ ? "standard input" : path),
        file_(is_stdin_ ? STDIN_FILENO : open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC)) {
    if (file_ < 0) fail();
  }
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile() {
    if (!is_stdin_) close(file_);
  }

  [[nodiscard]] const std::string& name() const { return name_; }

  /// 0 where it is not known.
  [[nodiscard]] std::size_t size() const {
    struct stat status{};
    const bool is_known = fstat(file_, &status) == 0 && S_ISREG(status.st_mode);
    return is_known ? static_cast<std::size_t>(status.st_size) : 0;
  }

  /// Empty at the end of the file.
  std::string_view next_block(Budget& budget) {
    constexpr int milliseconds_between_looks = 50;
    for (;;) {
      pollfd wanted{file_, POLLIN, 0};
      if (poll(&wanted, 1, milliseconds_between_looks) > 0) {
        const ssize_t count = read(file_, block_.data(), block_.size());
        if (count >= 0) return {block_.data(), static_cast<std::size_t>(count)};
        if (errno != EINTR && errno != EAGAIN) fail();
      }
      if (budget.must_stop()) budget.check();  // A progress bar would hide what is being typed.
    }
  }

 private:
  [[noreturn]] void fail() const {
    throw bad_input("cannot read {}: {}", name_, std::strerror(errno));
  }

  bool is_stdin_;
  std::string name_;
  int file_;
  std::array<char, 1 << 16> block_{};
};

}  // namespace

std::string read_file(const std::string& path, std::size_t max_bytes) {
  Budget unlimited;
  return read_file(path, max_bytes, unlimited);
}

std::string read_file(const std::string& path, std::size_t max_bytes, Budget& budget) {
  InputFile file(path);
  Reservation memory(budget, "reading " + file.name());
  std::string text;
  const auto make_room = [&](std::size_t size) {
    if (size > max_bytes) {
      throw bad_input("{} is longer than the limit of {} bytes", file.name(), max_bytes);
    }
    memory.resize(static_cast<double>(size + (size > text.capacity() ? text.size() : 0)));
    if (size > text.capacity()) text.reserve(std::max(size, 2 * text.size()));
  };
  make_room(file.size());
  for (std::string_view block; !(block = file.next_block(budget)).empty();) {
    make_room(text.size() + block.size());
    text += block;
    budget.tick(std::ssize(block));
  }
  return text;
}

std::string_view without_byte_order_mark(std::string_view text, std::string_view source) {
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    throw bad_input("{} is saved as UTF-16; save it as UTF-8", source);
  }
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  return text.starts_with(mark) ? text.substr(mark.size()) : text;
}

std::string quote(std::string_view word) {
  constexpr std::size_t longest = 40;
  std::string text = "'";
  for (const char letter : word) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool continues_a_character = (byte & 0xC0) == 0x80;
    if (text.size() > (continues_a_character ? longest + 3 : longest)) return text + "...'";
    text += byte < ' ' || byte == 0x7F ? fmt::format("\\x{:02X}", byte) : std::string(1, letter);
  }
  return text + "'";
}

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

std::string words_only(std::string_view text) {
  std::istringstream stream{std::string(text)};
  std::string words;
  for (std::string word; stream >> word;) words += (words.empty() ? "" : " ") + word;
  return words;
}

}  // namespace whowins
