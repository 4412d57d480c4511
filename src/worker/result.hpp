#pragma once

#include <string>
#include <vector>

#include "util/error.hpp"

namespace smallptcl::inline worker {

/// What one run of a case found, with the evidence. All text may be a driver's.
struct Finding {
  Verdict verdict = Verdict::inconclusive;
  std::string detail;  ///< one line: what was wrong, or why nothing could be said
  std::string source, options, log;
  std::string expected_png, actual_png, difference_png;  ///< empty if it has no pictures
  std::string digest;                                    ///< of the device's film, if it made one
  /// The choice on each axis, as "axis=choice", for telling which change brings a failure on.
  std::vector<std::string> traits;

  std::vector<std::string> work;  ///< the pictures that were begun, such as "8x6x3"
  /// The paths in the first picture that was not right, or else in the largest.
  double deciding_paths = 0;
  bool only_trails = false;  ///< what was wrong was the paths' digests alone
};

}  // namespace smallptcl::inline worker
