// No process of a tool outlives it, or the program that ran it.
#include "util/tool_folder.hpp"

#include "support/catch.hpp"

#ifdef __linux__
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

using namespace smallptcl;

namespace {

/// A named pipe that a tool's child holds open for as long as it lives.
class HeldPipe {
 public:
  explicit HeldPipe(const std::string& path)
      : end_(mkfifo(path.c_str(), S_IRWXU) == 0 ? open(path.c_str(), O_RDONLY | O_NONBLOCK) : -1) {}
  HeldPipe(const HeldPipe&) = delete;
  HeldPipe& operator=(const HeldPipe&) = delete;
  ~HeldPipe() { close(end_); }

  /// The next read's count of bytes, which is 0 once nothing holds it; -1 after half a minute.
  ssize_t next() const {
    pollfd wanted{end_, POLLIN, 0};
    char byte = 0;
    return poll(&wanted, 1, 30'000) > 0 ? read(end_, &byte, 1) : -1;
  }

 private:
  int end_;
};

constexpr const char* start_child = "exec 4> held; sleep 100 & echo >&4; ";

}  // namespace

TEST_CASE("a tool's children end with it") {
  const ToolFolder folder;
  const HeldPipe held(folder / "held");
  const std::string status = GENERATE("0", "1");
  CHECK(folder.run({"sh", "-c", start_child + ("exit " + status)}, [] { return true; }) ==
        (status == "0"));
  CHECK(held.next() == 1);
  CHECK(held.next() == 0);
}

TEST_CASE("a tool's children end when the program is killed") {
  const ToolFolder folder;
  const HeldPipe held(folder / "held");
  const pid_t program = fork();
  REQUIRE(program >= 0);
  if (program == 0) {
    folder.run({"sh", "-c", start_child + std::string("wait")}, [] { return true; });
    _exit(0);
  }
  CHECK(held.next() == 1);
  kill(program, SIGKILL);
  waitpid(program, nullptr, 0);
  CHECK(held.next() == 0);
}
#endif
