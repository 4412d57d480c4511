// Where in a driver a failure happened, as far as its output tells.
#pragma once

#include <string>
#include <vector>

#include "worker/result.hpp"

namespace smallptcl::inline triage {

/// The top of a crashed worker's stack within the driver's libraries, each frame a function or else
/// a library and an offset. None if it crashed in the kernel's own code.
std::vector<std::string> top_frames(const std::string& log);

/// The same for two failures of one cause: an assertion, an error without its particulars, or the
/// top frames. Empty for a wrong value, and for a crash that says nothing of its cause.
std::string site_of(const Result& result);

/// Whether both have one verdict and one site, so that a reduction keeps to its crash.
inline bool fail_the_same_way(const Result& one, const Result& other) {
  return one.verdict == other.verdict && site_of(one) == site_of(other);
}

}  // namespace smallptcl::inline triage
