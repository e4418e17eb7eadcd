#include <gmp.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <new>
#include <system_error>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/setup.hpp"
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

constexpr const char* no_memory = "the machine ran out of memory";

Exit report(const char* message, Exit exit) {
  clear_progress();
  const bool is_written = std::fflush(stdout) == 0;
  const int cause = errno;
  std::fprintf(stderr, "whowins: %s\n", message);
  // Exit 3 would promise that the known results are in the output.
  if (is_written || exit != Exit::no_answer) return exit;
  return report(output_error(cause).what(), Exit::bad_input);
}

Exit report(const Error& error) {
  switch (error.kind()) {
    case Error::Kind::limit: return report(error.what(), Exit::no_answer);
    case Error::Kind::interrupted: return report(error.what(), Exit::interrupted);
    case Error::Kind::bad_input: break;
  }
  return report(error.what(), Exit::bad_input);
}

Exit report_defect(const std::exception& error) {
  return report((std::string("internal error: ") + error.what()).c_str(), Exit::no_answer);
}

/// GMP can neither go on nor be unwound after a failed allocation, and by itself it would abort.
void* block_or_exit(void* block) {
  if (block == nullptr) std::_Exit(static_cast<int>(report(no_memory, Exit::no_answer)));
  return block;
}

void watch_gmp_allocations() {
  mp_set_memory_functions([](std::size_t size) { return block_or_exit(std::malloc(size)); },
                          [](void* block, std::size_t /*old_size*/, std::size_t size) {
                            return block_or_exit(std::realloc(block, size));
                          },
                          nullptr);
}

Exit run(int argc, char** argv) {
  hold_standard_streams();
  watch_gmp_allocations();
  try {
    // Declaring the other commands would be a good part of the time that `judge` takes.
    const bool is_judge = argc > 1 && std::strcmp(argv[1], "judge") == 0;
    const Exit exit = Command::run(argc, argv, is_judge ? add_judge : declare_commands);
    flush_output();
    return exit;
  } catch (const Error& error) {
    return report(error);
  } catch (const std::bad_alloc&) {
    return report(no_memory, Exit::no_answer);
  } catch (const std::system_error& error) {
    if (std::ferror(stdout) != 0) return report(output_error(error.code().value()));
    if (error.code() != std::errc::resource_unavailable_try_again) return report_defect(error);
    return report("the machine ran out of memory or of threads", Exit::no_answer);
  } catch (const std::exception& error) {
    return report_defect(error);
  }
}

}  // namespace
}  // namespace whowins::cli

int main(int argc, char** argv) { return static_cast<int>(whowins::cli::run(argc, argv)); }
