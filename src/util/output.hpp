// What a command prints and writes. One output that fails costs no other, and hides no verdict.
#pragma once

#include <fmt/core.h>

#include <functional>
#include <string>
#include <string_view>

#include "util/error.hpp"
#include "util/stopwatch.hpp"

namespace smallptcl::inline util {

/// Writes to standard output, and never throws. A pipe that its reader has closed is no error.
void print_text(std::string_view text);

template <class... Args>
void print_out(fmt::format_string<Args...> format, Args&&... args) {
  print_text(fmt::format(format, std::forward<Args>(args)...));
}

/// Prints a line of progress on standard error, if that can be written.
void say(const std::string& line);

/// Prints a message there; the text may be a driver's.
void tell(const std::string& message);

/// Calls `write` unless the path is empty. If that fails, it says so on standard error and goes on.
/// While a run is not `finished`, a pipe or a device gets nothing.
void write_output(const std::string& path, bool finished, const std::function<void()>& write);

/// The same for a file that is to hold `text()`.
void write_text(const std::string& path, const std::function<std::string()>& text,
                bool finished = true);

/// The command's status, but bad_input in place of good or nothing_tested if an output was lost.
ExitStatus with_lost_outputs(ExitStatus status);

/// Paces the updates of a long run's outputs, so that they take at most a twentieth of its time and
/// come at least once a minute.
class UpdatePace {
 public:
  explicit UpdatePace(double least_seconds) : least_(least_seconds), wait_(least_seconds) {}

  /// Calls `update` if it is time to.
  void offer(const std::function<void()>& update);

 private:
  double least_, wait_;
  Stopwatch since_;
};

}  // namespace smallptcl::inline util
