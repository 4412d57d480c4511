// Commands and paths in what is printed for others.
#pragma once

#include <string>
#include <vector>

#include "worker/worker.hpp"

namespace smallptcl::inline report {

/// A command for a POSIX shell that runs this program with those words on that device, under the
/// variables that steer its compiler now.
std::string command_on(const Device& device, const std::vector<std::string>& words);

/// The text with ~ in place of the user's home folder.
std::string without_home(std::string text);

}  // namespace smallptcl::inline report
