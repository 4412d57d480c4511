// What the libFuzzer targets share; scripts/fuzz-parsers builds and runs them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "util/error.hpp"

/// Ends the run with a finding.
inline void insist(bool truth) {
  if (!truth) std::abort();
}

/// Gives the bytes to `read`, which may refuse them with an Error of `status`, and no other way.
inline int feed(const std::uint8_t* data, std::size_t size, void (&read)(std::string_view),
                smallptcl::ExitStatus status = smallptcl::ExitStatus::bad_input) {
  try {
    read({reinterpret_cast<const char*>(data), size});
  } catch (const smallptcl::Error& error) {
    insist(error.status() == status);
  }
  return 0;
}
