#include <cerrno>
#include <cstdio>
#include <cstring>
#include <new>

#include "cli/commands.hpp"
#include "cli/limits.hpp"
#include "core/error.hpp"

namespace whowins::cli {
namespace {

void declare_commands(Command& program) {
  add_judge(program);
  add_games(program);
  add_solve(program);
  add_table(program);
  add_plot(program);
  add_play(program);
  add_prove(program);
  add_verify(program);
  add_export(program);
  add_check(program);
  program.examples(
      "  whowins games kayles\n"
      "  whowins solve cow-checkers 4 6\n"
      "  whowins prove cow-checkers\n"
      "  whowins judge stones 5 5 2 3");
}

Exit report(const char* message, Exit exit) {
  clear_progress();
  std::fflush(stdout);
  std::fprintf(stderr, "whowins: %s\n", message);
  return exit;
}

Exit run(int argc, char** argv) {
  try {
    // Declaring the other commands would be a good part of the time that `judge` takes.
    const bool is_judge = argc > 1 && std::strcmp(argv[1], "judge") == 0;
    const Exit exit = Command::run(argc, argv, is_judge ? add_judge : declare_commands);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
      throw bad_input("cannot write the output: {}", std::strerror(errno));
    }
    return exit;
  } catch (const Error& error) {
    switch (error.kind()) {
      case Error::Kind::limit: return report(error.what(), Exit::no_answer);
      case Error::Kind::interrupted: return report(error.what(), Exit::interrupted);
      case Error::Kind::bad_input: break;
    }
    return report(error.what(), Exit::bad_input);
  } catch (const std::bad_alloc&) {
    return report("the machine ran out of memory", Exit::no_answer);
  } catch (const std::exception& error) {
    return report((std::string("internal error: ") + error.what()).c_str(), Exit::no_answer);
  }
}

}  // namespace
}  // namespace whowins::cli

int main(int argc, char** argv) { return static_cast<int>(whowins::cli::run(argc, argv)); }
