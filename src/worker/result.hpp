#pragma once

#include <optional>
#include <string>
#include <vector>

#include "image/film.hpp"
#include "util/error.hpp"

namespace smallptcl::inline worker {

/// How a detail says that a guard band has changed.
inline constexpr const char* overrun_words = "was overwritten";

/// What came of giving a driver some work, with the evidence. All text may be a driver's.
struct Result {
  Verdict verdict = Verdict::inconclusive;
  std::string detail;  ///< one line: what was wrong, or why nothing could be said
  std::string log;     ///< of the build, and what the driver printed
  std::string source, options;
  /// In all; in the driver's builds; and in its launches and transfers.
  double seconds = 0, build_seconds = 0, run_seconds = 0;

  /// Of a probe that passed or failed: each memory with expected values, less its guard bands.
  std::vector<std::string> contents;

  Film expected, actual;          ///< empty unless a film was wrong
  std::string digest;             ///< of the device's last film
  std::vector<std::string> work;  ///< the pictures that were begun, such as "8x6x3"
  /// The paths in the first picture that was not right, or else in the largest.
  double deciding_paths = 0;

  std::optional<Verdict> rerun;  ///< the verdict of a failure's second run
  /// Not run to its end: after an interrupt, the loss of the device or trouble of the machine's.
  bool skipped = false;

  bool failed() const { return is_fault(verdict); }
  /// Whether the kernel wrote outside its memory, and so may have damaged its worker.
  bool overran() const { return detail.find(overrun_words) != std::string::npos; }
  bool intermittent() const { return failed() && rerun == Verdict::pass; }

  /// Takes the error's verdict, unless that would take back a failure.
  Result& take(const DriverError& error) {
    if (failed() && !is_fault(error.verdict())) return *this;
    verdict = error.verdict();
    detail = error.what();
    log += error.log();
    return *this;
  }
};

}  // namespace smallptcl::inline worker
