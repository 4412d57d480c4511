// All that the crash guard needs of the operating system.
#pragma once

#include <optional>
#include <string>

namespace smallptcl::inline viewer {

/// The descriptor of a new, empty file that the window's processes will share with this one. Throws
/// HostError. Each of those gets the same files by making the same calls.
int shared_file();

struct ProcessDeath {
  std::string how;            ///< such as "died of signal 11 (Segmentation fault)"
  bool from_outside = false;  ///< it was killed, through no fault of its own
};

/// Goes on in a child process, to which it returns nothing. The parent waits. If the child exits,
/// or a request to stop ends it, the parent ends likewise; otherwise it returns how the child died.
///
/// On Windows the child gets here by running the program from its start, so it knows only what the
/// command line and the shared files say.
std::optional<ProcessDeath> continue_in_child();

}  // namespace smallptcl::inline viewer
