#include "worker/stack_trace.hpp"

#if __has_include(<execinfo.h>)
#include <execinfo.h>
#include <unistd.h>

#include <array>
#include <csignal>

namespace smallptcl::inline worker {
namespace {

void print_stack(int signal) {
  alarm(3);  // in case the fault has left a lock taken
  std::array<void*, 32> frames{};
  const int count = backtrace(frames.data(), frames.size());
  if (write(STDERR_FILENO, stack_trace_heading.data(), stack_trace_heading.size()) > 0)
    backtrace_symbols_fd(frames.data(), count, STDERR_FILENO);
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

void trace_faults() {
  void* frame = nullptr;
  backtrace(&frame, 1);  // loads the unwinder, which a handler could not do safely

  // A compiler's runaway recursion leaves no room on the thread's own stack.
  static std::array<char, 1 << 16> room;
  const stack_t stack{.ss_sp = room.data(), .ss_size = room.size()};
  sigaltstack(&stack, nullptr);
  struct sigaction action{};
  action.sa_handler = print_stack;
  action.sa_flags = static_cast<int>(SA_ONSTACK | SA_RESETHAND);
  for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP})
    sigaction(signal, &action, nullptr);
}

}  // namespace smallptcl::inline worker
#else
void smallptcl::worker::trace_faults() {}
#endif
