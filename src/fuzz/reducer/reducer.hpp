// Makes a failing program small, on its tree. The interpreter proves each step legal.
#pragma once

#include <optional>
#include <string>

#include "fuzz/generator/generate.hpp"

namespace smallptcl::fuzz {

struct FailureTest {
  /// Runs a probe. If it fails as the first one did, gives the name of a wrong buffer, or "".
  std::function<std::optional<std::string>(const std::string& probe)> run;
  /// Whether to stop with what there is.
  std::function<bool()> spent;
};

/// `wrong_buffer` is as FailureTest::run gives it.
Generated reduce_program(Generated failing, const std::string& wrong_buffer,
                         const FailureTest& test);

}  // namespace smallptcl::fuzz
