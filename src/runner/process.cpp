// A keeper process stands between us and the program. It outlives us if we are killed, and on Linux
// it adopts what the program leaves behind, even in another session, so that it can end it all.
// Tested in tests/stress/check_test.cpp.
#include "runner/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <memory>
#include <utility>

#include "core/error.hpp"
#include "core/text.hpp"

namespace whowins::runner {
namespace {

constexpr std::size_t most_output = 1 << 20;
constexpr std::size_t errors_kept = 2000;
constexpr int milliseconds_between_looks = 20;

void require_success(bool succeeded) {
  if (!succeeded) throw bad_input("cannot run the program: {}", std::strerror(errno));
}

class Pipe {
 public:
  Pipe() { require_success(pipe2(ends_.data(), O_CLOEXEC) == 0); }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;
  ~Pipe() {
    close(ends_[0]);
    close_writer();
  }

  [[nodiscard]] int reader() const { return ends_[0]; }
  [[nodiscard]] int writer() const { return ends_[1]; }
  void close_writer() {
    if (ends_[1] >= 0) close(std::exchange(ends_[1], -1));
  }

 private:
  std::array<int, 2> ends_{};
};

struct KeeperReport {
  int spawn_error = 0;
  int status = 0;
};

int spawn(const std::vector<std::string>& command, pid_t& program) {
  std::vector<char*> words;
  words.reserve(command.size() + 1);
  for (const std::string& word : command) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_t settings;
  posix_spawnattr_init(&settings);
  posix_spawnattr_setsigmask(&settings, &none);
  posix_spawnattr_setflags(&settings, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
  return posix_spawnp(&program, words[0], nullptr, &settings, words.data(), environ);
}

/// The program is left unreaped, so that the number of its group cannot go to another.
void await_end_or_order(pid_t program, const sigset_t& signals) {
  for (;;) {
    siginfo_t ended{};
    waitid(P_PID, static_cast<id_t>(program), &ended, WEXITED | WNOHANG | WNOWAIT);
    if (ended.si_pid == program || sigwaitinfo(&signals, nullptr) == SIGTERM) return;
  }
}

void end_orphans() {
  for (pid_t reaped = 0; (reaped = waitpid(-1, nullptr, WNOHANG)) >= 0;) {
    if (reaped > 0) continue;
    std::ifstream list(fmt::format("/proc/self/task/{}/children", getpid()));
    bool killed = false;
    for (pid_t child = 0; list >> child;) killed |= kill(child, SIGKILL) == 0;
    if (!killed) return;
    waitpid(-1, nullptr, 0);
  }
}

[[noreturn]] void keep(const std::vector<std::string>& command, std::array<int, 3> streams,
                       int report_to, pid_t owner, const sigset_t& signals) noexcept {
  setsid();
  std::signal(SIGCHLD, SIG_DFL);
#ifdef __linux__
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  prctl(PR_SET_PDEATHSIG, SIGTERM);
#endif
  if (getppid() != owner) _exit(1);
  const rlimit no_core_files{};
  setrlimit(RLIMIT_CORE, &no_core_files);
  for (int stream = 0; stream < 3; ++stream) dup2(streams[stream], stream);

  KeeperReport report;
  pid_t program = 0;
  report.spawn_error = spawn(command, program);
  if (report.spawn_error == 0) {
    await_end_or_order(program, signals);
    kill(-program, SIGKILL);
    kill(program, SIGKILL);
    waitpid(program, &report.status, 0);
    end_orphans();
  }
  _exit(write(report_to, &report, sizeof report) < 0 ? 1 : 0);
}

/// When this dies, so has all that the keeper started.
class Keeper {
 public:
  Keeper(const std::vector<std::string>& command, std::array<int, 3> streams, int report_to) {
    sigset_t signals;
    sigset_t before;
    sigemptyset(&signals);
    for (const int signal : {SIGCHLD, SIGTERM, SIGINT}) sigaddset(&signals, signal);
    pthread_sigmask(SIG_BLOCK, &signals, &before);
    const pid_t owner = getpid();
    id_ = fork();
    if (id_ == 0) keep(command, streams, report_to, owner, signals);
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
    require_success(id_ > 0);
  }
  Keeper(const Keeper&) = delete;
  Keeper& operator=(const Keeper&) = delete;
  ~Keeper() {
    kill(id_, SIGTERM);
    while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
    }
  }

 private:
  pid_t id_;
};

/// Reads both streams until they close, which the keeper's end brings about.
Run listen(const Pipe& output, const Pipe& errors, double seconds, Budget& budget) {
  const Budget allowed = budget.without_deadline().with_seconds(seconds);
  Run run;
  std::array<pollfd, 2> streams{{{output.reader(), POLLIN, 0}, {errors.reader(), POLLIN, 0}}};
  std::array<char, 1 << 14> block{};
  while (streams[0].fd >= 0 || streams[1].fd >= 0) {
    budget.check();
    if (run.output.size() > most_output) run.end = Run::End::flooded;
    if (allowed.seconds_left() <= 0) run.end = Run::End::timed_out;
    if (run.end != Run::End::exited) break;
    if (poll(streams.data(), streams.size(), milliseconds_between_looks) <= 0) continue;
    for (pollfd& stream : streams) {
      if (stream.revents == 0) continue;
      std::string& text = stream.fd == output.reader() ? run.output : run.errors;
      const ssize_t count = read(stream.fd, block.data(), block.size());
      if (count == 0) stream.fd = -1;
      if (count > 0) text.append(block.data(), static_cast<std::size_t>(count));
    }
    if (run.errors.size() > errors_kept) run.errors.erase(0, run.errors.size() - errors_kept);
  }
  return run;
}

}  // namespace

Run run_process(const std::vector<std::string>& command, std::string_view input, double seconds,
                Budget& budget) {
  // A file, as a judge gives: the program need not read it all, and we need not wait for it to.
  const auto close_file = [](std::FILE* open) { std::fclose(open); };
  const std::unique_ptr<std::FILE, decltype(close_file)> file(std::tmpfile(), close_file);
  require_success(file &&
                  pwrite(fileno(file.get()), input.data(), input.size(), 0) == std::ssize(input));
  Pipe output;
  Pipe errors;
  Pipe reports;
  Run run;
  {
    const Keeper keeper(command, {fileno(file.get()), output.writer(), errors.writer()},
                        reports.writer());
    for (Pipe* pipe : {&output, &errors, &reports}) pipe->close_writer();
    run = listen(output, errors, seconds, budget);
  }
  KeeperReport report;
  if (read(reports.reader(), &report, sizeof report) != sizeof report) {
    throw bad_input("the process that watched the program was killed");
  }
  if (report.spawn_error != 0) {
    const bool is_here = report.spawn_error == ENOENT &&
                         command[0].find('/') == std::string::npos &&
                         access(command[0].c_str(), X_OK) == 0;
    throw bad_input("cannot run {}: {}{}", quote(command[0]), std::strerror(report.spawn_error),
                    is_here ? "; write ./ before a program in this folder" : "");
  }
  if (run.end != Run::End::exited) return run;
  if (WIFSIGNALED(report.status)) run.end = Run::End::signalled;
  run.code = WIFSIGNALED(report.status) ? WTERMSIG(report.status) : WEXITSTATUS(report.status);
  return run;
}

}  // namespace whowins::runner
