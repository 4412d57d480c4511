#pragma once

#include <cstdint>

#include "util/stopwatch.hpp"

namespace smallptcl::inline report {

/// Whether standard error is a terminal that can redraw a line.
bool stderr_is_terminal();

/// Shows on standard error how far a render is: a bar on a terminal, plain lines otherwise.
class ProgressDisplay {
 public:
  explicit ProgressDisplay(std::uint64_t paths) : total_(paths) {}
  ProgressDisplay(const ProgressDisplay&) = delete;
  ProgressDisplay& operator=(const ProgressDisplay&) = delete;
  /// Leaves a last line, with the time taken.
  ~ProgressDisplay();

  void advance(std::uint64_t paths);

 private:
  void show(bool last);

  std::uint64_t total_;
  std::uint64_t done_ = 0;
  bool terminal_ = stderr_is_terminal();
  Stopwatch watch_;
  double shown_at_ = 0;
};

}  // namespace smallptcl::inline report
