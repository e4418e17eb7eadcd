#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace whowins {

/// For use before any work. Throws `Error` if one of the `outputs` that are given is the rules
/// file of `game` or another output, under any name, or if it plainly cannot be written.
void check_outputs(const std::string& game, const std::vector<std::optional<std::string>>& outputs);

struct OutputFile {
  std::string path;
  std::string_view content;
};

/// Writes every file beside its path before it renames any, so that a failure to write one leaves
/// all as they were. A device or a pipe is written in place, and a link keeps pointing at its file.
void replace_files(const std::vector<OutputFile>& files);
inline void replace_file(const std::string& path, std::string_view content) {
  replace_files({{path, content}});
}

}  // namespace whowins
