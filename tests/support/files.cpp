#include "support/files.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <limits>
#include <system_error>

#include "core/text.hpp"
#include "files/output_files.hpp"

namespace whowins::test {

namespace fs = std::filesystem;

std::string project_path(std::string_view relative) {
  return fs::path(WHOWINS_SOURCE_DIR) / relative;
}

std::string shared_path(std::string_view relative) {
  return fs::path(WHOWINS_SOURCE_DIR).parent_path() / "shared" / relative;
}

bool has_shared(std::string_view relative) { return fs::exists(shared_path(relative)); }

std::string file_text(const std::string& path) {
  return read_file(path, std::numeric_limits<std::size_t>::max());
}

std::vector<std::string> files_in(const std::string& folder, std::string_view suffix) {
  std::vector<std::string> paths;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (entry.path().native().ends_with(suffix)) paths.push_back(entry.path());
  }
  std::sort(paths.begin(), paths.end());
  return paths;
}

std::vector<std::string> lines_of(std::string_view text) {
  std::vector<std::string> lines;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    lines.emplace_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return lines;
}

Scratch::Scratch() : folder_(fs::temp_directory_path() / "whowins-XXXXXX") {
  if (mkdtemp(folder_.data()) == nullptr) {
    throw std::system_error(errno, std::generic_category(), folder_);
  }
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

std::string Scratch::path(std::string_view name) const { return fs::path(folder_) / name; }

std::string Scratch::write(std::string_view name, std::string_view content) const {
  replace_file(path(name), content);
  return path(name);
}

}  // namespace whowins::test
