#ifdef _WIN32
#include "worker/child_windows.hpp"

#include <array>
#include <csignal>
#include <random>
#include <system_error>

#include "util/environment.hpp"
#include "util/error.hpp"

namespace smallptcl::inline worker {
namespace {

void require(bool success) {
  if (success) return;
  const std::string cause = std::system_category().message(static_cast<int>(GetLastError()));
  throw HostError("cannot start a process: " + cause);
}

std::wstring environment_block(std::map<std::string, std::string> changes) {
  changes.insert(first_environment().begin(), first_environment().end());
  std::string block;
  for (const auto& [name, value] : changes) {
    if (!value.empty()) block += name + "=" + value + '\0';
  }
  std::wstring wide(block.size() + 1, 0);
  MultiByteToWideChar(CP_ACP, 0, block.data(), static_cast<int>(block.size()), wide.data(),
                      static_cast<int>(block.size()));
  return wide;
}

}  // namespace

Handle owned(HANDLE handle) {
  require(handle != nullptr && handle != INVALID_HANDLE_VALUE);
  return Handle(handle);
}

Handle open_for_child(const std::string& path, DWORD access, DWORD flags) {
  SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
  return owned(CreateFileA(path.c_str(), access,
                           FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, &inherited,
                           OPEN_EXISTING, flags, nullptr));
}

std::string unique_name() {
  return fmt::format("smallptcl-{}-{:08x}", GetCurrentProcessId(), std::random_device{}());
}

TemporaryFile::TemporaryFile() {
  std::array<char, 4 * MAX_PATH> folder{};
  require(GetTempPathA(folder.size(), folder.data()) != 0);
  path = folder.data() + unique_name();
  handle = owned(CreateFileA(path.c_str(), GENERIC_READ | GENERIC_WRITE,
                             FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr, CREATE_NEW,
                             FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, nullptr));
}

ChildProcess::ChildProcess(ChildSettings settings)
    : job(owned(CreateJobObjectA(nullptr, nullptr))) {
  // Only this process holds the job, so the child ends with it, however it ends.
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{{.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE}};
  require(SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits,
                                  sizeof limits));
  std::wstring variables = environment_block(std::move(settings.variables));
  std::wstring program(32'768, 0);
  require(GetModuleFileNameW(nullptr, program.data(), static_cast<DWORD>(program.size())) != 0);

  // It is in the job from its first instant, and inherits no other child's handles.
  SIZE_T size = 0;
  InitializeProcThreadAttributeList(nullptr, 2, 0, &size);
  std::vector<char> storage(size);
  auto* const list = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(storage.data());
  require(InitializeProcThreadAttributeList(list, 2, 0, &size));
  const std::unique_ptr<_PROC_THREAD_ATTRIBUTE_LIST, decltype(&DeleteProcThreadAttributeList)>
      attributes(list, DeleteProcThreadAttributeList);
  std::vector<HANDLE>& inherited = settings.handles;
  inherited.push_back(settings.output);
  HANDLE jobs = job.get();
  constexpr DWORD_PTR job_list = ProcThreadAttributeValue(13, FALSE, TRUE, FALSE);  // not in MinGW
  require(UpdateProcThreadAttribute(list, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, inherited.data(),
                                    inherited.size() * sizeof(HANDLE), nullptr, nullptr));
  require(UpdateProcThreadAttribute(list, 0, job_list, &jobs, sizeof jobs, nullptr, nullptr));

  STARTUPINFOEXW startup{{.cb = sizeof startup,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdOutput = settings.output,
                          .hStdError = settings.output},
                         list};
  const DWORD flags = EXTENDED_STARTUPINFO_PRESENT | CREATE_UNICODE_ENVIRONMENT |
                      (settings.hears_ctrl_c ? 0 : CREATE_NEW_PROCESS_GROUP);
  PROCESS_INFORMATION started{};
  require(CreateProcessW(program.c_str(), settings.command_line.data(), nullptr, nullptr, TRUE,
                         flags, variables.data(), nullptr, &startup.StartupInfo, &started));
  CloseHandle(started.hThread);
  process = Handle(started.hProcess);
}

std::string describe_exit(DWORD status) {
  return is_exception(status) ? fmt::format("died of exception {:#x}", status)
                              : fmt::format("exited with status {}", status);
}

void exit_on_crash() {
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
  SetUnhandledExceptionFilter([](EXCEPTION_POINTERS* crash) -> LONG {
    return TerminateProcess(GetCurrentProcess(), crash->ExceptionRecord->ExceptionCode);
  });
  // msvcrt.dll's abort() would exit with 3, which is one of this program's own statuses. Newer
  // runtimes give this code.
  std::signal(SIGABRT, [](int) { TerminateProcess(GetCurrentProcess(), 0xc000'0409); });
}

}  // namespace smallptcl::inline worker
#endif
