#include "util/interrupt.hpp"

#include <atomic>
#include <chrono>
#include <csignal>

namespace smallptcl::inline util {
namespace {

/// What work in hand may take to end by itself.
constexpr double grace_seconds = 0.75;

std::atomic<double> first_signal{0};
thread_local const std::atomic<bool>* own_cancellation = nullptr;

double clock_seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

// One request can arrive twice (timeout(1) signals the process and then its group), so a signal
// that closely follows the first is not a second request.
extern "C" void on_interrupt(int signal) {
  const double now = clock_seconds();  // NOLINT(bugprone-signal-handler): safe in POSIX
  if (first_signal == 0) first_signal = now;
  const bool insisted = now > first_signal + 1.5;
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

void stop_if_interrupted() {
  if ((interrupted() && clock_seconds() > first_signal + grace_seconds) ||
      (own_cancellation != nullptr && *own_cancellation))
    throw Interrupted();
}

void cancel_this_thread_by(const std::atomic<bool>* flag) { own_cancellation = flag; }

}  // namespace smallptcl::inline util
