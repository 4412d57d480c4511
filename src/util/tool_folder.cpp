#include "util/tool_folder.hpp"

#include "util/error.hpp"

#ifdef __linux__
#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <filesystem>

#include "util/environment.hpp"
#include "util/files.hpp"
#include "util/text.hpp"

namespace smallptcl::inline util {
namespace {

/// Runs in a child of a process with threads, and so makes only system calls. The tool leads a
/// process group and inherits the pipe `parent`. Once that is closed at its other end, the kernel
/// itself kills the group, so no process has to survive to do it.
[[noreturn]] void become_tool(char* const* arguments, const char* folder, int parent) {
  constexpr int kept = STDERR_FILENO + 1;
  pollfd hangup{kept, POLLIN, 0};
  if (setsid() < 0 || dup2(parent, kept) < 0 || fcntl(kept, F_SETFD, 0) != 0) _exit(1);
  closefrom(kept + 1);
  if (fcntl(kept, F_SETOWN, -getpid()) != 0 || fcntl(kept, F_SETSIG, SIGKILL) != 0 ||
      fcntl(kept, F_SETFL, O_ASYNC) != 0 || poll(&hangup, 1, 0) != 0 || chdir(folder) != 0)
    _exit(1);
  const int input = open("/dev/null", O_RDONLY | O_CLOEXEC);
  const int log = open("tool.log", O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (input < 0 || log < 0) _exit(1);
  dup2(input, STDIN_FILENO);
  dup2(log, STDOUT_FILENO);
  dup2(log, STDERR_FILENO);
  execvp(arguments[0], arguments);
  _exit(1);
}

/// It is not reaped, so that its number still stands for its group.
bool has_ended(pid_t child) {
  siginfo_t end{};
  return waitid(P_PID, child, &end, WEXITED | WNOHANG | WNOWAIT) != 0 || end.si_pid != 0;
}

}  // namespace

bool is_installed(const std::string& program) {
  return std::ranges::any_of(split(environment_value("PATH"), ':'), [&](const std::string& folder) {
    return access((folder + "/" + program).c_str(), X_OK) == 0;
  });
}

ToolFolder::ToolFolder() {
  std::error_code error;
  path_ =
      std::filesystem::absolute(std::filesystem::temp_directory_path(error) / "smallptcl-XXXXXX");
  if (mkdtemp(path_.data()) == nullptr)
    throw HostError(fmt::format("cannot make {}: {}", path_, std::strerror(errno)));
}

ToolFolder::~ToolFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

bool ToolFolder::run(std::vector<std::string> words, const std::function<bool()>& goes_on) const {
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return false;
  const pid_t child = fork();
  if (child == 0) become_tool(arguments.data(), path_.c_str(), ends[0]);
  close(ends[0]);
  int status = -1;
  if (child > 0) {
    while (!has_ended(child) && goes_on()) poll(nullptr, 0, 2);
    kill(child, SIGKILL);  // which may not lead its group yet
    kill(-child, SIGKILL);
    waitpid(child, &status, 0);
  }
  close(ends[1]);
  return status == 0;
}

std::string ToolFolder::output() const {
  return read_file(*this / "tool.log", std::size_t{1} << 28);
}

}  // namespace smallptcl::inline util
#else
namespace smallptcl::inline util {

bool is_installed(const std::string&) { return false; }
ToolFolder::ToolFolder() { throw HostError("other programs can be run only on Linux"); }
ToolFolder::~ToolFolder() = default;
bool ToolFolder::run(std::vector<std::string>, const std::function<bool()>&) const { return false; }
std::string ToolFolder::output() const { return {}; }

}  // namespace smallptcl::inline util
#endif
