// Tested in tests/solve/limits_test.cpp.
#include "cli/output.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstring>

#include "core/error.hpp"

namespace whowins::cli {
namespace {

std::atomic<int> earlier_cause = 0;

}  // namespace

void hold_standard_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    // Opened the wrong way round, it fails just as the closed one would.
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

void write_output(std::string_view text) {
  if (!text.empty()) std::fwrite(text.data(), 1, text.size(), stdout);
  if (std::ferror(stdout) != 0) throw output_error(errno);
}

void flush_output() {
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) throw output_error(errno);
}

void release_output() {
  if (std::fflush(stdout) != 0) earlier_cause = errno;
}

Error output_error(int cause) {
  if (const int earlier = earlier_cause.exchange(0); earlier != 0) cause = earlier;
  std::clearerr(stdout);  // It is told once.
  if (cause == EINTR) return {Error::Kind::interrupted, "interrupted"};
  return bad_input("cannot write the output: {}", std::strerror(cause));
}

void print_remark(std::string_view line) {
  std::fprintf(stderr, "%.*s\n", static_cast<int>(line.size()), line.data());
}

}  // namespace whowins::cli
