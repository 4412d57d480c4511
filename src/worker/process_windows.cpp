#ifdef _WIN32
#include <windows.h>
// windows.h comes first
#include <psapi.h>

#include <algorithm>
#include <array>
#include <random>
#include <system_error>
#include <vector>

#include "util/environment.hpp"
#include "util/error.hpp"
#include "util/interrupt.hpp"
#include "util/stopwatch.hpp"
#include "util/text.hpp"
#include "worker/process.hpp"

namespace smallptcl::inline worker {
namespace {

constexpr const char* pipe_variable = "SMALLPTCL_WORKER_PIPE";  // the number of a handle
constexpr DWORD chunk_bytes = 1 << 16;

using Handle = std::unique_ptr<void, decltype([](HANDLE handle) { CloseHandle(handle); })>;

void require(bool success) {
  if (success) return;
  const std::string cause = std::system_category().message(static_cast<int>(GetLastError()));
  throw HostError("cannot start a worker: " + cause);
}

Handle owned(HANDLE handle) {
  require(handle != nullptr && handle != INVALID_HANDLE_VALUE);
  return Handle(handle);
}

Handle open_for_worker(const std::string& path, DWORD access, DWORD flags) {
  SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
  return owned(CreateFileA(path.c_str(), access,
                           FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, &inherited,
                           OPEN_EXISTING, flags, nullptr));
}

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

std::wstring environment_block(std::map<std::string, std::string> changes) {
  changes.merge(environment());
  std::string block;
  for (const auto& [name, value] : changes) {
    if (!value.empty()) block += name + "=" + value + '\0';
  }
  std::wstring wide(block.size() + 1, 0);
  MultiByteToWideChar(CP_ACP, 0, block.data(), static_cast<int>(block.size()), wide.data(),
                      static_cast<int>(block.size()));
  return wide;
}

/// The process is in the job from its first instant, and inherits no other worker's handles.
Handle spawn(std::map<std::string, std::string> changes, HANDLE job, HANDLE pipe, HANDLE output) {
  changes[pipe_variable] = std::to_string(HandleToULong(pipe));
  std::wstring variables = environment_block(std::move(changes));
  std::string command = fmt::format("smallptcl {}", worker_argument);
  std::wstring wide_command(command.begin(), command.end());
  std::wstring program(32'768, 0);
  require(GetModuleFileNameW(nullptr, program.data(), static_cast<DWORD>(program.size())) != 0);

  SIZE_T size = 0;
  InitializeProcThreadAttributeList(nullptr, 2, 0, &size);
  std::vector<char> storage(size);
  auto* const list = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(storage.data());
  require(InitializeProcThreadAttributeList(list, 2, 0, &size));
  const std::unique_ptr<_PROC_THREAD_ATTRIBUTE_LIST, decltype(&DeleteProcThreadAttributeList)>
      attributes(list, DeleteProcThreadAttributeList);
  std::array inherited{pipe, output};
  constexpr DWORD_PTR job_list = ProcThreadAttributeValue(13, FALSE, TRUE, FALSE);  // not in MinGW
  require(UpdateProcThreadAttribute(list, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, inherited.data(),
                                    sizeof inherited, nullptr, nullptr));
  require(UpdateProcThreadAttribute(list, 0, job_list, &job, sizeof job, nullptr, nullptr));

  STARTUPINFOEXW startup{{.cb = sizeof startup,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdOutput = output,
                          .hStdError = output},
                         list};
  constexpr DWORD flags =
      EXTENDED_STARTUPINFO_PRESENT | CREATE_UNICODE_ENVIRONMENT | CREATE_NEW_PROCESS_GROUP;
  PROCESS_INFORMATION started{};
  require(CreateProcessW(program.c_str(), wide_command.data(), nullptr, nullptr, TRUE, flags,
                         variables.data(), nullptr, &startup.StartupInfo, &started));
  CloseHandle(started.hThread);
  return Handle(started.hProcess);
}

class WindowsProcess : public Process {
 public:
  WindowsProcess(const std::map<std::string, std::string>& changes, const std::string& name)
      : pipe_(CreateNamedPipeA(
            (pipe_folder + name).c_str(),
            PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
            PIPE_REJECT_REMOTE_CLIENTS, 1, chunk_bytes, chunk_bytes, 0, nullptr)),
        job_(owned(CreateJobObjectA(nullptr, nullptr))) {
    // Only this process holds the job, so the worker ends with it, however it ends.
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{{.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE}};
    require(SetInformationJobObject(job_.get(), JobObjectExtendedLimitInformation, &limits,
                                    sizeof limits));
    std::array<char, 4 * MAX_PATH> folder{};
    require(GetTempPathA(folder.size(), folder.data()) != 0);
    const std::string log = folder.data() + name;
    output_ = owned(CreateFileA(log.c_str(), GENERIC_READ | GENERIC_WRITE,
                                FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr, CREATE_NEW,
                                FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, nullptr));
    const Handle worker_end =
        open_for_worker(pipe_folder + name, GENERIC_READ | GENERIC_WRITE, FILE_FLAG_OVERLAPPED);
    const Handle appender = open_for_worker(log, FILE_APPEND_DATA | SYNCHRONIZE, 0);
    process_ = spawn(changes, job_.get(), worker_end.get(), appender.get());
  }
  ~WindowsProcess() override { WindowsProcess::stop(0); }

  Pipe& pipe() override { return pipe_; }

  End stop(double grace_seconds) override {
    if (!process_) return {"had already ended"};
    const Handle process = std::move(process_);
    const bool ended = WaitForSingleObject(process.get(), milliseconds(grace_seconds)) == 0;
    TerminateJobObject(job_.get(), 1);
    // A process that is stuck inside a kernel driver may never go; it must not hold us too.
    if (!ended) {
      return {WaitForSingleObject(process.get(), 10'000) == 0 ? "was killed"
                                                              : "could not be killed"};
    }
    DWORD status = 0;
    GetExitCodeProcess(process.get(), &status);
    return {status >= 0x8000'0000 ? fmt::format("died of exception {:#x}", status)
                                  : fmt::format("exited with status {}", status)};
  }

  std::string take_output() override {
    DWORD kept = std::min<DWORD>(GetFileSize(output_.get(), nullptr), 16'384);
    if (kept == 0) return {};
    std::string text(kept, '\0');
    SetFilePointer(output_.get(), -static_cast<LONG>(kept), nullptr, FILE_END);
    if (!ReadFile(output_.get(), text.data(), kept, &kept, nullptr)) return {};
    SetFilePointer(output_.get(), 0, nullptr, FILE_BEGIN);
    SetEndOfFile(output_.get());
    return text.substr(0, kept);
  }

  void lower_priority() override {
    if (process_) SetPriorityClass(process_.get(), IDLE_PRIORITY_CLASS);
  }

  std::uint64_t resident_bytes() const override {
    PROCESS_MEMORY_COUNTERS counters{};
    if (process_) GetProcessMemoryInfo(process_.get(), &counters, sizeof counters);
    return counters.WorkingSetSize;
  }

 private:
  static constexpr const char* pipe_folder = R"(\\.\pipe\)";

  NamedPipe pipe_;
  Handle job_, output_, process_;
};

}  // namespace

std::unique_ptr<Process> Process::start(const std::map<std::string, std::string>& changes) {
  return std::make_unique<WindowsProcess>(
      changes, fmt::format("smallptcl-{}-{:08x}", GetCurrentProcessId(), std::random_device{}()));
}

std::unique_ptr<Pipe> connect_to_parent(const std::string&) {
  const HANDLE pipe =
      ULongToHandle(parse_number<std::uint32_t>(environment_value(pipe_variable)).value_or(0));
  if (GetFileType(pipe) != FILE_TYPE_PIPE) {
    throw bad_input("{} is for the program's own use", worker_argument);
  }
  SetHandleInformation(pipe, HANDLE_FLAG_INHERIT, 0);  // drivers start linkers
  // A crash must end the worker, and not wait in a dialogue until it is taken for a hang.
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
  SetUnhandledExceptionFilter([](EXCEPTION_POINTERS* crash) -> LONG {
    return TerminateProcess(GetCurrentProcess(), crash->ExceptionRecord->ExceptionCode);
  });
  return std::make_unique<NamedPipe>(pipe);
}

}  // namespace smallptcl::inline worker
#endif
