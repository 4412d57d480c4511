#include "util/interrupt.hpp"

#include <atomic>
#include <csignal>
#include <ctime>

namespace smallptcl::inline util {
namespace {

std::atomic<std::time_t> first_signal{0};

// One request can arrive twice (timeout(1) signals the process and then its group), so a signal
// that closely follows the first is not a second request.
extern "C" void on_interrupt(int signal) {
  const std::time_t now = std::time(nullptr);  // NOLINT(bugprone-signal-handler): safe in POSIX
  if (first_signal == 0) first_signal = now;
  const bool insisted = now > first_signal + 1;
  std::signal(signal, insisted ? SIG_DFL : on_interrupt);
  if (insisted) std::raise(signal);
}

}  // namespace

void reset_signals() {
#ifndef _WIN32
  std::signal(SIGCHLD, SIG_DFL);
  std::signal(SIGPIPE, SIG_IGN);
#endif
}

void catch_interrupts() {
#ifndef _WIN32
  if (std::signal(SIGHUP, on_interrupt) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);  // under nohup
#endif
  std::signal(SIGINT, on_interrupt);
  std::signal(SIGTERM, on_interrupt);
}

bool interrupted() { return first_signal != 0; }

}  // namespace smallptcl::inline util
