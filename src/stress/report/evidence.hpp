#pragma once

#include <string>

#include "stress/stress.hpp"

namespace smallptcl::inline stress {

/// Fills in the fault's commands for a POSIX shell: one that runs its round again on the same
/// device and, if a job fails by itself, one that diagnoses that.
void add_commands(const StressTarget& target, StressFault& fault, const HangTimeouts& timeouts);

/// Saves a fault in a new folder under `parent`, and returns that folder. Throws bad_input.
std::string save_evidence(const std::string& parent, const Device& device, const StressFault& fault,
                          const ProgramSource& source);

}  // namespace smallptcl::inline stress
