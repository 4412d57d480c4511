// Windows has no fork, so the child runs the parent's command line again. It prints to a file until
// it has caught up, since the parent has said all that already.
#ifdef _WIN32
#include <fcntl.h>
#include <io.h>

#include <array>
#include <cstdio>
#include <cstdlib>

#include "util/environment.hpp"
#include "util/error.hpp"
#include "util/text.hpp"
#include "viewer/guard/window_process.hpp"
#include "worker/child_windows.hpp"

namespace smallptcl::inline viewer {
namespace {

/// Only a child has it: the handles of the shared files, and then of standard output and error.
constexpr const char* handles_variable = "SMALLPTCL_WINDOW_HANDLES";

std::vector<int> shared_files;

bool is_child() { return !environment_value(handles_variable).empty(); }

int descriptor_for(HANDLE handle, int mode) {
  SetHandleInformation(handle, HANDLE_FLAG_INHERIT, 0);  // drivers start linkers
  const int file = _open_osfhandle(reinterpret_cast<std::intptr_t>(handle), mode);
  if (file < 0) throw HostError("cannot share a file with the window");
  return file;
}

HANDLE next_inherited() {
  static const std::vector<std::string> numbers = split(environment_value(handles_variable), ' ');
  static std::size_t next = 0;
  if (next == numbers.size()) throw bad_input("{} is for the program's own use", handles_variable);
  return ULongToHandle(parse_number<std::uint32_t>(numbers[next++]).value_or(0));
}

/// A program that was started without a console may have no standard streams.
Handle inheritable_copy(int file) {
  HANDLE copy = nullptr;
  const auto handle = reinterpret_cast<HANDLE>(_get_osfhandle(file));
  const bool copied = GetFileType(handle) != FILE_TYPE_UNKNOWN &&
                      DuplicateHandle(GetCurrentProcess(), handle, GetCurrentProcess(), &copy, 0,
                                      TRUE, DUPLICATE_SAME_ACCESS);
  return copied ? Handle(copy) : open_for_child("NUL", GENERIC_WRITE);
}

/// Emptying the file tells the parent that the child has caught up.
void take_over_streams() {
  std::fflush(stdout);
  _chsize(_fileno(stdout), 0);
  for (std::FILE* const stream : {stdout, stderr}) {
    const int file = descriptor_for(next_inherited(), _O_TEXT);
    _dup2(file, _fileno(stream));
    _close(file);
  }
}

std::string start_of(HANDLE file) {
  std::array<char, 4096> text{};
  DWORD size = 0;
  ReadFile(file, text.data(), text.size(), &size, nullptr);
  return {text.data(), size};
}

BOOL WINAPI leave_to_child(DWORD event) {
  return event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
}

}  // namespace

int shared_file() {
  const HANDLE handle = is_child() ? next_inherited() : TemporaryFile().handle.release();
  return shared_files.emplace_back(descriptor_for(handle, _O_BINARY));
}

std::optional<ProcessDeath> continue_in_child() {
  if (is_child()) {
    take_over_streams();
    exit_on_crash();
    return std::nullopt;
  }
  const TemporaryFile early_output;
  const Handle writer = open_for_child(early_output.path, GENERIC_WRITE);
  ChildSettings settings{
      .command_line = GetCommandLineW(), .output = writer.get(), .hears_ctrl_c = true};
  std::vector<int> files = shared_files;
  files.insert(files.end(), {_fileno(stdout), _fileno(stderr)});
  std::vector<Handle> copies;
  for (const int file : files) {
    settings.handles.push_back(copies.emplace_back(inheritable_copy(file)).get());
    settings.variables[handles_variable] += fmt::format("{} ", HandleToULong(copies.back().get()));
  }

  const ChildProcess child(std::move(settings));
  SetConsoleCtrlHandler(leave_to_child, TRUE);
  WaitForSingleObject(child.process.get(), INFINITE);
  SetConsoleCtrlHandler(leave_to_child, FALSE);
  DWORD status = 0;
  GetExitCodeProcess(child.process.get(), &status);
  if (is_exception(status) && status != STATUS_CONTROL_C_EXIT)
    return ProcessDeath{describe_exit(status)};
  std::string unheard = start_of(early_output.handle.get());
  std::erase(unheard, '\r');
  std::fputs(unheard.c_str(), stderr);
  std::exit(static_cast<int>(status));
}

}  // namespace smallptcl::inline viewer
#endif
