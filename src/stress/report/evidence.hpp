#pragma once

#include <string>

#include "stress/stress.hpp"

namespace smallptcl::inline stress {

/// The command for a POSIX shell that runs the fault's round again on the same device.
std::string replay_command(const StressTarget& target, const StressFault& fault,
                           const HangTimeouts& timeouts);

/// Saves a fault in a new folder under `parent`, and returns that folder. Throws bad_input.
std::string save_evidence(const std::string& parent, const Device& device, const StressFault& fault,
                          const ProgramSource& source);

}  // namespace smallptcl::inline stress
