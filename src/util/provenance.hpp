// What every report says of how it was made.
#pragma once

#include <string>
#include <utility>
#include <vector>

namespace smallptcl::inline util {

/// Notes the program's arguments and the time. Call it once, at the start.
void remember_invocation(std::vector<std::string> arguments);

/// When the program started, such as "2027-01-31T12:00:00Z".
const std::string& start_date();

/// The name of this machine.
std::string host_name();

/// Its arguments, as a command for a POSIX shell.
const std::string& command_line();

/// Names and values for a report: the program's version, the date, the host, the command, and each
/// of driver_variables().
std::vector<std::pair<std::string, std::string>> provenance();

}  // namespace smallptcl::inline util
