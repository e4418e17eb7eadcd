#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace whowins::test {

/// The absolute path of a file of this project, such as "examples/stones.in".
std::string project_path(std::string_view relative);

/// The absolute path of outside test data, which lies in ../shared beside the checkout.
std::string shared_path(std::string_view relative);
bool has_shared(std::string_view relative);

/// Ends the test as skipped when this file or folder of ../shared is missing.
#define SKIP_WITHOUT_SHARED(relative)         \
  if (!::whowins::test::has_shared(relative)) \
  GTEST_SKIP() << ::whowins::test::shared_path(relative) << " is missing"

std::string file_text(const std::string& path);

/// The paths of the files in `folder` whose names end in `suffix`, sorted.
std::vector<std::string> files_in(const std::string& folder, std::string_view suffix);

/// The lines of `text`, without their line ends.
std::vector<std::string> lines_of(std::string_view text);

/// A new empty folder, removed with all its content when this object dies.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  [[nodiscard]] const std::string& folder() const { return folder_; }
  [[nodiscard]] std::string path(std::string_view name) const;
  /// Returns the file's path.
  std::string write(std::string_view name, std::string_view content) const;

 private:
  std::string folder_;
};

}  // namespace whowins::test
