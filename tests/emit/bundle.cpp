#include "bundle.hpp"

#include <fmt/format.h>

#include <stdexcept>

namespace whowins::test {

Bundle::Bundle(const std::vector<std::string>& programs) {
  std::string includes = "#define WHOWINS_MAIN\n";
  std::string bodies;
  std::string mains;
  for (std::size_t i = 0; i < programs.size(); ++i) {
    bodies += fmt::format("namespace program{} {{\n", i);
    for (const std::string& line : lines_of(programs[i])) {
      (line.starts_with("#include") ? includes : bodies) += line + "\n";
    }
    bodies += "}\n";
    mains += fmt::format("program{}::main, ", i);
  }
  const std::string source = scratch_.write(
      "bundle.cpp",
      includes + bodies + "int (*const mains[])() = {" + mains +
          "};\nint main(int, char** words) { return mains[std::atoi(words[1])](); }\n");
  const Finished compiler = run_program(
      {compiler_path(), "-std=c++17", "-fsanitize=address,undefined", "-fno-sanitize-recover=all",
       "-D_GLIBCXX_ASSERTIONS", source, "-o", scratch_.path("bundle")});
  if (compiler.exit != 0) throw std::runtime_error(compiler.err.substr(0, 4000));
}

Finished Bundle::run(std::size_t program, std::string_view input) const {
  return run_program(
      {"env", "ASAN_OPTIONS=detect_leaks=0", scratch_.path("bundle"), std::to_string(program)},
      input);
}

}  // namespace whowins::test
