// Tested in tests/proof/answers_test.cpp.

#include "files/output_files.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <list>

#include "core/error.hpp"

namespace whowins {
namespace {

namespace fs = std::filesystem;

Error cannot_write(const std::string& path, int cause) {
  return bad_input("cannot write {}: {}", path, std::strerror(cause));
}

bool is_written_in_place(const std::string& path) {
  std::error_code ignored;
  return fs::exists(path, ignored) && !fs::is_regular_file(path, ignored);
}

/// With links followed. The file need not exist.
fs::path real_path(const std::string& path) {
  std::error_code error;
  fs::path real = fs::weakly_canonical(fs::absolute(path, error), error);
  if (error) throw cannot_write(path, error.value());
  return real;
}

bool are_one_file(const std::string& a, const std::string& b) {
  std::error_code ignored;
  return fs::equivalent(a, b, ignored) || real_path(a) == real_path(b);
}

bool write_whole(const std::string& path, std::string_view content) {
  std::ofstream file(path, std::ios::binary);
  file << content;
  file.close();
  return !file.fail();
}

/// A file's next content, which is removed unless it is put in place.
class Draft {
 public:
  explicit Draft(const std::string& path)
      : target_(real_path(path)), draft_(fmt::format("{}.{}.tmp", target_, getpid())) {}
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() { std::remove(draft_.c_str()); }

  [[nodiscard]] bool write(std::string_view content) const { return write_whole(draft_, content); }

  void put_in_place() const {
    std::error_code ignored;
    const fs::file_status old = fs::status(target_, ignored);
    if (fs::exists(old)) fs::permissions(draft_, old.permissions(), ignored);
    if (std::rename(draft_.c_str(), target_.c_str()) != 0) throw cannot_write(target_, errno);
  }

 private:
  std::string target_;
  std::string draft_;
};

}  // namespace

void check_outputs(const std::string& game,
                   const std::vector<std::optional<std::string>>& outputs) {
  const bool has_rules_file = game.find('.') != std::string::npos;  // No built-in name has a dot.
  std::vector<std::string> earlier;
  for (const std::optional<std::string>& path : outputs) {
    if (!path) continue;
    if (path->empty()) throw bad_input("the name of an output file is empty");
    std::error_code ignored;
    if (fs::is_directory(*path, ignored)) throw cannot_write(*path, EISDIR);
    if (is_written_in_place(*path)) continue;
    if (has_rules_file && are_one_file(*path, game)) {
      throw bad_input("writing {} would destroy the rules in {}; name another file", *path, game);
    }
    for (const std::string& other : earlier) {
      if (!are_one_file(*path, other)) continue;
      throw bad_input("the outputs {} and {} are one file; give each its own", other, *path);
    }
    const fs::path folder = real_path(*path).parent_path() / "";
    if (access(folder.c_str(), W_OK) != 0) throw cannot_write(*path, errno);
    earlier.push_back(*path);
  }
}

void replace_files(const std::vector<OutputFile>& files) {
  std::list<Draft> drafts;
  for (const auto& [path, content] : files) {
    const bool is_written = is_written_in_place(path) ? write_whole(path, content)
                                                      : drafts.emplace_back(path).write(content);
    if (!is_written) throw cannot_write(path, errno);
  }
  for (const Draft& draft : drafts) draft.put_in_place();
}

}  // namespace whowins
