#pragma once

#include <string>
#include <tuple>
#include <vector>

#include "opencl/capabilities.hpp"

namespace smallptcl::inline opencl {

/// All that a driver's compiler is given.
struct ProgramSource {
  std::vector<std::string> units;  ///< one, or several to be compiled apart and linked
  std::string options;
  bool reload = false;  ///< run the program that is made from this one's binary
  bool spirv = false;   ///< give the driver the one unit as SPIR-V
  /// The version of OpenCL C that it takes at least, if the default of 1.2 will not do.
  std::string least_c;
  std::string module;  ///< the SPIR-V, once for_device() has made it

  auto fields() { return std::tie(units, options, reload, spirv, least_c, module); }
  bool operator==(const ProgramSource&) const = default;
};

/// Its options, with a version of the language that the device offers if it needs and names none.
std::string options_for(const ProgramSource& source, const DeviceInfo& device);

/// The source with those options, and with its SPIR-V if it is to have any. Throws as to_spirv().
ProgramSource for_device(ProgramSource source, const DeviceInfo& device);

/// The unit with a function that no source has had before, so that no cache knows it. A comment or
/// a macro would not do, as some know a source by its preprocessed or half-compiled form.
std::string made_unique(const std::string& unit);

}  // namespace smallptcl::inline opencl
