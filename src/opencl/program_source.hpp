#pragma once

#include <string>
#include <tuple>
#include <vector>

namespace smallptcl::inline opencl {

/// All that a driver's compiler is given.
struct ProgramSource {
  std::vector<std::string> units;  ///< one, or several to be compiled apart and linked
  std::string options;
  bool reload = false;  ///< run the program that is made from this one's binary

  auto fields() { return std::tie(units, options, reload); }
  bool operator==(const ProgramSource&) const = default;
};

}  // namespace smallptcl::inline opencl
