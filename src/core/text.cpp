#include "core/text.hpp"

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

#include "core/error.hpp"
#include "core/output_files.hpp"

namespace whowins {
namespace {

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

}  // namespace

std::string read_file(const std::string& path, std::size_t max_bytes) {
  const bool is_stdin = path == "-";
  const std::string name = is_stdin ? "standard input" : path;
  const File opened(is_stdin ? nullptr : std::fopen(path.c_str(), "rb"));
  std::FILE* file = is_stdin ? stdin : opened.get();
  if (file == nullptr) throw bad_input("cannot read {}: {}", name, std::strerror(errno));

  std::string text;
  std::array<char, 1 << 16> block;
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), file)) {
    if (text.size() + count > max_bytes) {
      throw bad_input("{} is longer than the limit of {} bytes", name, max_bytes);
    }
    text.append(block.data(), count);
  }
  if (std::ferror(file) != 0) throw bad_input("cannot read {}: {}", name, std::strerror(errno));
  return text;
}

void replace_file(const std::string& path, std::string_view content) {
  replace_files({{path, content}});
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

}  // namespace whowins
