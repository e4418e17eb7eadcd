// measure LOG COMMAND...: runs the command, and adds a line "seconds peak-bytes" to LOG.
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>

int main(int argc, char** argv) {
  if (argc < 3) return 2;
  const auto start = std::chrono::steady_clock::now();
  const pid_t child = fork();
  if (child == 0) {
    execvp(argv[2], argv + 2);
    std::perror(argv[2]);
    _exit(127);
  }
  int status = 0;
  rusage usage{};
  if (child < 0 || wait4(child, &status, 0, &usage) < 0 || status != 0) {
    std::fprintf(stderr, "measure: %s failed\n", argv[2]);
    return 1;
  }
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
  std::FILE* log = std::fopen(argv[1], "a");
  if (log == nullptr) return 1;
  std::fprintf(log, "%.6f %ld\n", time.count(), usage.ru_maxrss * 1024);
  return std::fclose(log) == 0 ? 0 : 1;
}
