#include "util/output.hpp"

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <mutex>
#include <set>

#include "util/files.hpp"
#include "util/text.hpp"

namespace smallptcl::inline util {
namespace {

std::atomic<bool> lost = false;

void say_once(const std::string& message) {
  static std::mutex mutex;
  static std::set<std::string> said;
  const std::lock_guard lock(mutex);
  if (said.insert(message).second) tell(message);
}

}  // namespace

void print_text(std::string_view text) {
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size is given
  const bool written =
      std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0;
  // A terminal that has hung up gives EIO.
  if (written || errno == EPIPE || errno == EIO) return;
  lost = true;
  say_once(fmt::format("cannot write standard output: {}", std::strerror(errno)));
}

void say(const std::string& line) { std::fputs((printable_line(line) + "\n").c_str(), stderr); }

void tell(const std::string& message) { say("smallptcl: " + message); }

void write_output(const std::string& path, bool finished, const std::function<void()>& write) {
  if (path.empty() || (!finished && is_stream(path))) return;
  try {
    write();
  } catch (const std::exception& error) {
    if (finished) lost = true;
    say_once(error.what());
  }
}

void write_text(const std::string& path, const std::function<std::string()>& text, bool finished) {
  write_output(path, finished, [&] { write_file(path, text()); });
}

ExitStatus with_lost_outputs(ExitStatus status) {
  const bool replaced = status == ExitStatus::good || status == ExitStatus::nothing_tested;
  return lost && replaced ? ExitStatus::bad_input : status;
}

void UpdatePace::offer(const std::function<void()>& update) {
  if (since_.seconds() < wait_) return;
  const Stopwatch watch;
  update();
  wait_ = std::clamp(20 * watch.seconds(), least_, 40.0);
  since_ = {};
}

}  // namespace smallptcl::inline util
