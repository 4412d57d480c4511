// This program as its own child on Windows: a worker, or the window's process.
#pragma once

#include <windows.h>

#include <map>
#include <memory>
#include <string>
#include <vector>

namespace smallptcl::inline worker {

struct HandleCloser {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

/// Throws HostError, with the system's last error, if the handle is not valid.
Handle owned(HANDLE handle);

/// Opens a file that exists, with a handle that a child can inherit.
Handle open_for_child(const std::string& path, DWORD access, DWORD flags = 0);

/// A name that no other pipe or file has.
std::string unique_name();

/// A new file that goes when its last handle does.
struct TemporaryFile {
  TemporaryFile();

  std::string path;
  Handle handle;
};

struct ChildSettings {
  std::wstring command_line;
  std::map<std::string, std::string> variables;  ///< changes; an empty value removes one
  HANDLE output = nullptr;                       ///< its standard output and error
  std::vector<HANDLE> handles;                   ///< all else that it inherits
  bool hears_ctrl_c = false;
};

/// The child ends, with any children of its own, when `job` is closed or this process ends.
struct ChildProcess {
  explicit ChildProcess(ChildSettings settings);

  Handle job, process;
};

/// Whether a process with this exit status died of an exception.
inline bool is_exception(DWORD status) { return status >= 0x8000'0000; }

/// Such as "exited with status 1".
std::string describe_exit(DWORD status);

/// In a child: a crash ends it with the exception's code, and does not wait in a dialogue.
void exit_on_crash();

}  // namespace smallptcl::inline worker
