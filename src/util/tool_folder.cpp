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

/// Runs in a child of a process with threads, and so makes only system calls. It leads the tool's
/// process group, and ends all of that when the tool ends or `parent` is closed at its other end.
[[noreturn]] void supervise(char* const* arguments, const char* folder, int parent) {
  setsid();
  if (chdir(folder) != 0) _exit(1);
  dup2(parent, STDIN_FILENO);
  const int log = open("tool.log", O_WRONLY | O_CREAT | O_TRUNC, S_IRUSR | S_IWUSR);
  if (log < 0) _exit(1);
  dup2(log, STDOUT_FILENO);
  dup2(log, STDERR_FILENO);
  closefrom(STDERR_FILENO + 1);
  const pid_t tool = fork();
  if (tool == 0) {
    close(STDIN_FILENO);
    open("/dev/null", O_RDONLY);
    execvp(arguments[0], arguments);
  }
  if (tool <= 0) _exit(1);
  int status = -1;
  pollfd hangup{STDIN_FILENO, POLLIN, 0};
  while (waitpid(tool, &status, WNOHANG) == 0) {
    if (poll(&hangup, 1, 2) > 0) kill(0, SIGKILL);
  }
  _exit(status == 0 ? 0 : 1);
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
  if (child == 0) supervise(arguments.data(), path_.c_str(), ends[0]);
  close(ends[0]);
  int status = -1;
  while (child > 0 && waitpid(child, &status, WNOHANG) == 0) {
    if (!goes_on()) kill(-child, SIGKILL);
    poll(nullptr, 0, 2);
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
