#pragma once

#include <string>

#include "util/error.hpp"

namespace smallptcl::inline worker {

/// Throws a DriverError with these, or a HostError if the machine explains what went wrong: a disk
/// that drivers write to is full, or there is no memory or file descriptor left.
[[noreturn]] void blame(Verdict verdict, const std::string& message, const std::string& log);

}  // namespace smallptcl::inline worker
