#ifndef _WIN32
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <thread>
#include <vector>

#include "util/environment.hpp"
#include "util/error.hpp"
#include "util/interrupt.hpp"
#include "util/stopwatch.hpp"
#include "worker/process.hpp"

namespace smallptcl::inline worker {
namespace {

constexpr int worker_descriptor = 3;  // drivers print to 1 and 2

HostError cannot_start(int code) {
  return HostError(fmt::format("cannot start a worker: {}", std::strerror(code)));
}

class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {
    if (number < 0) throw cannot_start(errno);
  }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { close(number_); }
  int get() const { return number_; }

 private:
  int number_;
};

class Socket : public Pipe {
 public:
  explicit Socket(int number) : descriptor_(number) {}

  Status write(std::string_view bytes, double& seconds) override {
    return transfer(POLLOUT, bytes.size(), seconds, [&](std::size_t done) {
      return send(descriptor_.get(), bytes.data() + done, bytes.size() - done,
                  MSG_DONTWAIT | MSG_NOSIGNAL);
    });
  }
  Status read(char* target, std::size_t count, double& seconds) override {
    return transfer(POLLIN, count, seconds, [&](std::size_t done) {
      return recv(descriptor_.get(), target + done, count - done, MSG_DONTWAIT);
    });
  }

 private:
  template <class Move>
  Status transfer(short event, std::size_t count, double& seconds, Move move) {
    constexpr double slice = 0.05;
    for (std::size_t done = 0; done < count;) {
      stop_if_interrupted();
      const ssize_t moved = move(done);
      if (moved > 0) {
        done += static_cast<std::size_t>(moved);
        continue;
      }
      if (moved == 0 || (errno != EAGAIN && errno != EINTR)) return Status::closed;
      if (seconds <= 0) return Status::timed_out;
      const Stopwatch watch;
      pollfd wanted{descriptor_.get(), event, 0};
      poll(&wanted, 1, static_cast<int>(std::min(seconds, slice) * 1000) + 1);
      seconds -= std::min(watch.seconds(), 5 * slice);
    }
    return Status::done;
  }

  Descriptor descriptor_;
};

std::vector<std::string> environment_with(const std::map<std::string, std::string>& changes) {
  std::vector<std::string> entries;
  for (const auto& [name, value] : first_environment()) {
    if (!changes.contains(name)) entries.push_back(fmt::format("{}={}", name, value));
  }
  for (const auto& [name, value] : changes) {
    if (!value.empty()) entries.push_back(fmt::format("{}={}", name, value));
  }
  return entries;
}

pid_t spawn(std::vector<std::string> environment, int pipe, int output) {
  std::vector<char*> variables(environment.size() + 1);
  std::ranges::transform(environment, variables.begin(), [](auto& entry) { return entry.data(); });
  std::string name = "smallptcl";
  std::string argument = worker_argument;
  const std::array<char*, 3> arguments{name.data(), argument.data(), nullptr};

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
  posix_spawn_file_actions_adddup2(&actions, pipe, worker_descriptor);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  // A service manager signals every process of a job. Blocked, not ignored, since compilers
  // install handlers of their own; the linkers that they start inherit the mask.
  sigset_t blocked;
  sigemptyset(&blocked);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&blocked, signal);
  posix_spawnattr_setsigmask(&attributes, &blocked);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
  pid_t pid = 0;
  const int error = posix_spawn(&pid, "/proc/self/exe", &actions, &attributes, arguments.data(),
                                variables.data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw cannot_start(error);
  return pid;
}

class PosixProcess : public Process {
 public:
  PosixProcess(const std::map<std::string, std::string>& changes, int own_end, int worker_end)
      : socket_(own_end), output_(memfd_create("worker output", MFD_CLOEXEC)) {
    fcntl(output_.get(), F_SETFL, O_APPEND);
    pid_ = spawn(environment_with(changes), worker_end, output_.get());
  }
  ~PosixProcess() override { PosixProcess::stop(0); }

  Pipe& pipe() override { return socket_; }

  End stop(double grace_seconds) override {
    if (pid_ == 0) return {"had already ended"};
    siginfo_t end = wait_for_end(grace_seconds);
    const bool by_itself = end.si_pid != 0;
    kill(-pid_, SIGKILL);
    // A process that is stuck inside a kernel driver may never go; it must not hold us too.
    if (end.si_pid == 0) end = wait_for_end(10);
    waitpid(pid_, nullptr, WNOHANG);
    pid_ = 0;
    if (end.si_pid == 0) return {"could not be killed"};
    if (end.si_code == CLD_EXITED) return {fmt::format("exited with status {}", end.si_status)};
    constexpr std::array sent{SIGKILL, SIGTERM, SIGINT,  SIGHUP, SIGQUIT,
                              SIGXCPU, SIGXFSZ, SIGUSR1, SIGUSR2};
    return {fmt::format("died of signal {} ({})", end.si_status, strsignal(end.si_status)),
            by_itself && std::ranges::count(sent, end.si_status) > 0};
  }

  std::string take_output() override {
    struct stat status{};
    if (fstat(output_.get(), &status) != 0 || status.st_size == 0) return {};
    const off_t kept = std::min<off_t>(status.st_size, 16'384);
    std::string text(static_cast<std::size_t>(kept), '\0');
    if (pread(output_.get(), text.data(), text.size(), status.st_size - kept) != kept ||
        ftruncate(output_.get(), 0) != 0) {
      return {};
    }
    return text;
  }

  void lower_priority() override { setpriority(PRIO_PGRP, static_cast<id_t>(pid_), PRIO_MAX); }

  std::uint64_t resident_bytes() const override {
    std::uint64_t size = 0;
    std::uint64_t resident = 0;
    std::ifstream(fmt::format("/proc/{}/statm", pid_)) >> size >> resident;
    return resident * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
  }

 private:
  /// Leaves the process unreaped, so that its group's number is not reused before the kill.
  siginfo_t wait_for_end(double seconds) const {
    siginfo_t end{};
    const Stopwatch watch;
    while (waitid(P_PID, static_cast<id_t>(pid_), &end, WEXITED | WNOHANG | WNOWAIT) == 0 &&
           end.si_pid == 0 && watch.seconds() < seconds) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    return end;
  }

  Socket socket_;
  Descriptor output_;
  pid_t pid_ = 0;
};

}  // namespace

std::unique_ptr<Process> Process::start(const std::map<std::string, std::string>& changes) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw cannot_start(errno);
  }
  const Descriptor worker_end(ends[1]);
  constexpr int film_piece = 2 << 20;  // or as much as the system allows
  setsockopt(worker_end.get(), SOL_SOCKET, SO_SNDBUF, &film_piece, sizeof film_piece);
  return std::make_unique<PosixProcess>(changes, ends[0], worker_end.get());
}

std::unique_ptr<Pipe> connect_to_parent(const std::string& scratch) {
  struct stat status{};
  if (fstat(worker_descriptor, &status) != 0 || !S_ISSOCK(status.st_mode)) {
    throw bad_input("{} is for the program's own use", worker_argument);
  }
  prctl(PR_SET_NAME, "smallptcl");
  fcntl(worker_descriptor, F_SETFD, FD_CLOEXEC);  // drivers start linkers
  std::thread([scratch] {
    pollfd hangup{worker_descriptor, 0, 0};
    while (poll(&hangup, 1, -1) <= 0) continue;
    std::error_code ignored;
    if (!scratch.empty()) std::filesystem::remove_all(scratch, ignored);
    kill(-getpid(), SIGKILL);
  }).detach();
  return std::make_unique<Socket>(worker_descriptor);
}

}  // namespace smallptcl::inline worker
#endif
