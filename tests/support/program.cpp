#include "support/program.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <stdexcept>
#include <system_error>
#include <utility>

namespace whowins::test {
namespace {

constexpr unsigned longest_seconds = 120;

bool redirect(int stream, const std::string& path, int flags) {
  const int file = open(path.c_str(), flags | O_CLOEXEC, 0600);
  return file >= 0 && dup2(file, stream) >= 0;
}

}  // namespace

std::string whowins_path() { return WHOWINS_PROGRAM; }

Finished run_program(std::vector<std::string> command, std::string_view input) {
  const Scratch streams;
  const std::string in = streams.write("in", input);
  const std::string out = streams.path("out");
  const std::string err = streams.path("err");
  std::vector<char*> argv;
  argv.reserve(command.size() + 1);
  for (std::string& word : command) argv.push_back(word.data());
  argv.push_back(nullptr);

  const pid_t child = fork();
  if (child == 0) {
    alarm(longest_seconds);
    if (redirect(STDIN_FILENO, in, O_RDONLY) && redirect(STDOUT_FILENO, out, O_WRONLY | O_CREAT) &&
        redirect(STDERR_FILENO, err, O_WRONLY | O_CREAT)) {
      execvp(argv[0], argv.data());
    }
    std::perror(argv[0]);
    _exit(127);
  }
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) < 0) {
    throw std::system_error(errno, std::generic_category(), command[0]);
  }
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), file_text(out),
          file_text(err)};
}

Finished run_whowins(std::vector<std::string> arguments, std::string_view input) {
  arguments.insert(arguments.begin(), whowins_path());
  return run_program(std::move(arguments), input);
}

Finished run_shell(const std::string& script, const std::string& folder) {
  const std::string program_folder = std::filesystem::path(whowins_path()).parent_path();
  return run_program({"bash", "-c", "PATH=$1:$PATH; cd \"$2\" || exit; set --\n" + script, "bash",
                      program_folder, folder});
}

std::string compiler_path() { return WHOWINS_COMPILER; }

std::string compile_cpp17(const std::string& source_path, const Scratch& scratch) {
  std::string program = scratch.path(std::filesystem::path(source_path).stem().native());
  const Finished compiler = run_program({WHOWINS_COMPILER, "-std=c++17", "-O2", "-Wall", "-Wextra",
                                         "-Werror", source_path, "-o", program});
  if (compiler.exit != 0) throw std::runtime_error(compiler.err);
  return program;
}

}  // namespace whowins::test
