#ifdef _WIN32
#include <windows.h>
// windows.h comes first
#include <psapi.h>

#include <algorithm>

#include "util/environment.hpp"
#include "util/error.hpp"
#include "util/interrupt.hpp"
#include "util/stopwatch.hpp"
#include "util/text.hpp"
#include "worker/child_windows.hpp"
#include "worker/process.hpp"

namespace smallptcl::inline worker {
namespace {

constexpr const char* pipe_variable = "SMALLPTCL_WORKER_PIPE";  // the number of a handle
constexpr DWORD chunk_bytes = 1 << 16;

DWORD milliseconds(double seconds) {
  return seconds > 1e6 ? INFINITE : static_cast<DWORD>(std::max(seconds, 0.0) * 1000) + 1;
}

/// An anonymous pipe would do, but cannot be waited on with a deadline.
class NamedPipe : public Pipe {
 public:
  explicit NamedPipe(HANDLE handle)
      : handle_(owned(handle)), finished_(owned(CreateEventA(nullptr, TRUE, FALSE, nullptr))) {}

  Status write(std::string_view bytes, double& seconds) override {
    return transfer(WriteFile, bytes.data(), bytes.size(), seconds);
  }
  Status read(char* target, std::size_t count, double& seconds) override {
    return transfer(ReadFile, target, count, seconds);
  }

 private:
  Status transfer(auto move, auto* bytes, std::size_t count, double& seconds) {
    for (std::size_t done = 0; done < count;) {
      OVERLAPPED request{.hEvent = finished_.get()};
      const auto wanted = static_cast<DWORD>(std::min<std::size_t>(count - done, chunk_bytes));
      if (!move(handle_.get(), bytes + done, wanted, nullptr, &request)) {
        if (GetLastError() != ERROR_IO_PENDING) return Status::closed;
        const Stopwatch watch;
        try {
          while (WaitForSingleObject(finished_.get(), 50) != WAIT_OBJECT_0) {
            stop_if_interrupted();
            if (watch.seconds() > seconds) CancelIoEx(handle_.get(), &request);
          }
        } catch (const Interrupted&) {
          DWORD ignored = 0;
          CancelIoEx(handle_.get(), &request);
          GetOverlappedResult(handle_.get(), &request, &ignored, TRUE);
          throw;
        }
        seconds -= watch.seconds();
      }
      DWORD moved = 0;
      if (!GetOverlappedResult(handle_.get(), &request, &moved, TRUE)) {
        return GetLastError() == ERROR_OPERATION_ABORTED ? Status::timed_out : Status::closed;
      }
      done += moved;
    }
    return Status::done;
  }

  Handle handle_, finished_;
};

/// The worker finds its end of the pipe by a variable.
ChildProcess start_worker(std::map<std::string, std::string> changes, const std::string& pipe,
                          const std::string& log) {
  const Handle worker_end =
      open_for_child(pipe, GENERIC_READ | GENERIC_WRITE, FILE_FLAG_OVERLAPPED);
  const Handle appender = open_for_child(log, FILE_APPEND_DATA | SYNCHRONIZE);
  changes[pipe_variable] = std::to_string(HandleToULong(worker_end.get()));
  const std::string command = fmt::format("smallptcl {}", worker_argument);
  return ChildProcess(
      {{command.begin(), command.end()}, std::move(changes), appender.get(), {worker_end.get()}});
}

class WindowsProcess : public Process {
 public:
  WindowsProcess(const std::map<std::string, std::string>& changes, const std::string& pipe)
      : pipe_(CreateNamedPipeA(
            pipe.c_str(), PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
            PIPE_REJECT_REMOTE_CLIENTS, 1, chunk_bytes, chunk_bytes, 0, nullptr)),
        child_(start_worker(changes, pipe, output_.path)) {}
  ~WindowsProcess() override { WindowsProcess::stop(0); }

  Pipe& pipe() override { return pipe_; }

  End stop(double grace_seconds) override {
    if (!child_.process) return {"had already ended"};
    const Handle process = std::move(child_.process);
    const bool ended = WaitForSingleObject(process.get(), milliseconds(grace_seconds)) == 0;
    TerminateJobObject(child_.job.get(), 1);
    // A process that is stuck inside a kernel driver may never go; it must not hold us too.
    if (!ended) {
      return {WaitForSingleObject(process.get(), 10'000) == 0 ? "was killed"
                                                              : "could not be killed"};
    }
    DWORD status = 0;
    GetExitCodeProcess(process.get(), &status);
    return {describe_exit(status)};
  }

  std::string take_output() override {
    const HANDLE output = output_.handle.get();
    DWORD kept = std::min<DWORD>(GetFileSize(output, nullptr), 16'384);
    if (kept == 0) return {};
    std::string text(kept, '\0');
    SetFilePointer(output, -static_cast<LONG>(kept), nullptr, FILE_END);
    if (!ReadFile(output, text.data(), kept, &kept, nullptr)) return {};
    SetFilePointer(output, 0, nullptr, FILE_BEGIN);
    SetEndOfFile(output);
    return text.substr(0, kept);
  }

  void lower_priority() override {
    if (child_.process) SetPriorityClass(child_.process.get(), IDLE_PRIORITY_CLASS);
  }

  std::uint64_t resident_bytes() const override {
    PROCESS_MEMORY_COUNTERS counters{};
    if (child_.process) GetProcessMemoryInfo(child_.process.get(), &counters, sizeof counters);
    return counters.WorkingSetSize;
  }

 private:
  NamedPipe pipe_;
  TemporaryFile output_;
  ChildProcess child_;
};

}  // namespace

std::unique_ptr<Process> Process::start(const std::map<std::string, std::string>& changes) {
  return std::make_unique<WindowsProcess>(changes, R"(\\.\pipe\)" + unique_name());
}

std::unique_ptr<Pipe> connect_to_parent(const std::string&) {
  const HANDLE pipe =
      ULongToHandle(parse_number<std::uint32_t>(environment_value(pipe_variable)).value_or(0));
  if (GetFileType(pipe) != FILE_TYPE_PIPE) {
    throw bad_input("{} is for the program's own use", worker_argument);
  }
  SetHandleInformation(pipe, HANDLE_FLAG_INHERIT, 0);  // drivers start linkers
  exit_on_crash();
  return std::make_unique<NamedPipe>(pipe);
}

}  // namespace smallptcl::inline worker
#endif
