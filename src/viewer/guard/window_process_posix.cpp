#ifndef _WIN32
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <cstring>

#include "util/error.hpp"
#include "viewer/guard/window_process.hpp"

namespace smallptcl::inline viewer {
namespace {

std::atomic<pid_t> window_process = 0;

extern "C" void pass_on(int signal) { kill(window_process, signal); }

}  // namespace

int shared_file() {
  const int file = memfd_create("kept", MFD_CLOEXEC);
  if (file < 0) throw HostError("cannot share memory with the window");
  return file;
}

std::optional<ProcessDeath> continue_in_child() {
  const pid_t parent = getpid();
  constexpr std::array requests{SIGINT, SIGTERM, SIGHUP};
  const pid_t child = fork();
  if (child < 0) throw HostError("cannot start the window's process");
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) _exit(1);
    return std::nullopt;
  }
  window_process = child;
  std::array<void (*)(int), requests.size()> before{};
  std::ranges::transform(requests, before.begin(),
                         [](int request) { return std::signal(request, pass_on); });
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  if (WIFEXITED(status)) _exit(WEXITSTATUS(status));
  for (std::size_t i = 0; i < requests.size(); ++i) std::signal(requests.at(i), before.at(i));
  const int signal = WTERMSIG(status);
  if (std::ranges::count(requests, signal) > 0) std::raise(signal);
  return ProcessDeath{fmt::format("died of signal {} ({})", signal, strsignal(signal)),
                      signal == SIGKILL};
}

}  // namespace smallptcl::inline viewer
#endif
