#include "support/terminal.hpp"

#include <pty.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "support/program.hpp"

namespace whowins::test {

Terminal::Terminal(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), whowins_path());
  std::vector<char*> argv;
  argv.reserve(arguments.size() + 1);
  for (std::string& word : arguments) argv.push_back(word.data());
  argv.push_back(nullptr);
  const winsize size{20, 60, 0, 0};
  program_ = forkpty(&screen_, nullptr, nullptr, &size);
  if (program_ < 0) throw std::system_error(errno, std::generic_category(), "forkpty");
  if (program_ > 0) return;
  alarm(120);
  setenv("TERM", "xterm", 1);
  unsetenv("NO_COLOR");
  execv(argv[0], argv.data());
  _exit(127);
}

Terminal::~Terminal() {
  close(screen_);
  waitpid(program_, nullptr, 0);
}

std::string Terminal::type(std::string_view keys) {
  if (write(screen_, keys.data(), keys.size()) < 0) {
    throw std::system_error(errno, std::generic_category(), "typing");
  }
  std::string shown;
  for (char letter = 0; read(screen_, &letter, 1) == 1;) {
    if (letter != '\r') shown += letter;
    if (shown.ends_with("\033[K")) shown.erase(shown.rfind('\n') + 1);
    if (shown.ends_with("\n> ")) return shown.substr(0, shown.size() - 2);
  }
  return shown;
}

int Terminal::exit_code() {
  int status = 0;
  waitpid(program_, &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

}  // namespace whowins::test
