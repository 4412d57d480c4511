// Makes a failing program small, on its tree. The interpreter proves each step legal.
#pragma once

#include <optional>
#include <string>

#include "fuzz/generator/generate.hpp"

namespace smallptcl::fuzz {

/// If the program fails as the first one did, gives the name of a wrong buffer, or "".
using StillFails = std::function<std::optional<std::string>(const Generated&)>;

/// `wrong_buffer` is the first program's. Once `spent` says so, it stops with what there is.
Generated reduce_program(Generated failing, const std::string& wrong_buffer,
                         const StillFails& still_fails, const std::function<bool()>& spent);

}  // namespace smallptcl::fuzz
