#pragma once

namespace smallptcl::inline util {

/// Undoes what a parent may have set for signals, and lets a closed pipe be an error like any
/// other.
void reset_signals();

/// From now on the first Ctrl-C, SIGTERM or SIGHUP only sets interrupted(); a later one ends the
/// program.
void catch_interrupts();

bool interrupted();

}  // namespace smallptcl::inline util
