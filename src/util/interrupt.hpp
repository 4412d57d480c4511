#pragma once

namespace smallptcl::inline util {

/// From now on the first Ctrl-C or SIGTERM only sets interrupted(); a later one ends the program.
void catch_interrupts();

bool interrupted();

}  // namespace smallptcl::inline util
