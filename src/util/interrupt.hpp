#pragma once

#include <atomic>

#include "util/error.hpp"

namespace smallptcl::inline util {

/// Undoes what a parent may have set for signals, and lets a closed pipe be an error like any
/// other.
void reset_signals();

/// From now on the first Ctrl-C, SIGTERM or SIGHUP only sets interrupted(); a later one ends the
/// program.
void catch_interrupts();

bool interrupted();

class Interrupted : public HostError {
 public:
  Interrupted() : HostError("interrupted") {}
};

/// For whatever may wait or work for long. Throws Interrupted from a moment after an interrupt on,
/// so that the program answers one within two seconds.
void stop_if_interrupted();

/// On this thread, that also throws while the flag is set. Null undoes it.
void cancel_this_thread_by(const std::atomic<bool>* flag);

}  // namespace smallptcl::inline util
