#pragma once

#include <string>
#include <vector>

namespace smallptcl::inline worker {

/// Windows' loader finds drivers in four places and cannot be limited to one, so there it stands
/// for all registered drivers.
inline constexpr const char* windows_loader = "OpenCL.dll";

/// The driver libraries that an ICD loader would load.
struct Registry {
  std::string place;  ///< where they are registered, for messages
  std::vector<std::string> libraries;
  std::vector<std::string> problems;
};

/// Reads the vendors folder, or what OCL_ICD_VENDORS, OPENCL_VENDOR_PATH and OCL_ICD_FILENAMES
/// put in its place or beside it. Loads nothing.
Registry read_registry();

/// Libraries under which drivers are known to be installed, other than those in `registered`.
std::vector<std::string> other_known_libraries(const std::vector<std::string>& registered);

/// A C++ runtime that is installed with a driver library, in its folder or the one above; empty
/// if there is none.
std::string runtime_beside(const std::string& library);

/// What the user gave to --icd, as the loader must be given it. Throws bad_input for a path at
/// which there is no file.
std::string resolve_library(const std::string& given);

}  // namespace smallptcl::inline worker
