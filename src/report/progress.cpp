#include "report/progress.hpp"

#include <fmt/core.h>
#ifdef _WIN32
#include <windows.h>
#else
#include <unistd.h>
#endif

#include <algorithm>
#include <cstdio>
#include <string>

#include "util/environment.hpp"
#include "util/text.hpp"

namespace smallptcl::inline report {
namespace {

std::string clock_time(double seconds) {
  return seconds < 60 ? fmt::format("{:.1f} s", seconds) : hours_minutes_seconds(seconds);
}

}  // namespace

bool stderr_is_terminal() {
#ifdef _WIN32
  const HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
  DWORD mode = 0;
  return GetConsoleMode(console, &mode) &&
         SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
#else
  return isatty(STDERR_FILENO) != 0 && environment_value("TERM") != "dumb";
#endif
}

ProgressDisplay::~ProgressDisplay() {
  if (done_ > 0) show(true);
}

void ProgressDisplay::advance(std::uint64_t paths) {
  done_ = std::min(done_ + paths, total_);
  if (done_ > 0 && watch_.seconds() - shown_at_ >= (terminal_ ? 0.1 : 5)) show(false);
}

void ProgressDisplay::show(bool last) {
  constexpr std::size_t bar_width = 30;
  shown_at_ = watch_.seconds();
  const double share = static_cast<double>(done_) / static_cast<double>(total_);
  const double rate = static_cast<double>(done_) / shown_at_ / 1e6;
  std::string line = fmt::format(
      "{:3}%  {:.{}f} Msamples/s  {}", static_cast<int>(share * 100), rate, rate < 1 ? 4 : 1,
      last ? "in " + clock_time(shown_at_) : clock_time(shown_at_ / share - shown_at_) + " left");
  if (terminal_) {
    const std::string bar(static_cast<std::size_t>(share * bar_width), '#');
    line = fmt::format("\r[{:<{}}] {}\x1b[K", bar, bar_width, line);
  }
  if (last || !terminal_) line += '\n';
  std::fputs(line.c_str(), stderr);
}

}  // namespace smallptcl::inline report
