#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/files.hpp"

namespace whowins::test {

/// What a program did. One that runs for two minutes is killed.
struct Finished {
  int exit = 0;  ///< 128 + N after signal N, as in a shell.
  std::string out;
  std::string err;
};

/// The absolute path of the built `whowins`.
std::string whowins_path();

/// The C++ compiler that built it.
std::string compiler_path();

/// Runs the built `whowins`, with `input` as its standard input.
Finished run_whowins(std::vector<std::string> arguments, std::string_view input = "");

/// Runs any program, without a shell.
Finished run_program(std::vector<std::string> command, std::string_view input = "");

/// Runs a bash script in `folder`, with the built `whowins` on the PATH.
Finished run_shell(const std::string& script, const std::string& folder);

/// Compiles one file alone, as a contest judge would, and returns the path of the program, which
/// lies in `scratch`. Throws the compiler's messages on an error or a warning.
std::string compile_cpp17(const std::string& source_path, const Scratch& scratch);

}  // namespace whowins::test
