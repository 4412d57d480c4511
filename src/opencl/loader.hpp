#pragma once

#include <string>
#include <vector>

namespace smallptcl::inline opencl {

/// The address of an OpenCL function in the ICD loader, which the first call opens. Throws
/// DriverError (unsupported) if the machine has no loader, or the loader lacks the function.
void* opencl_entry(const char* name);

/// Why the system cannot load a library; empty if it can.
std::string why_not_loadable(const std::string& library);

/// The library behind an OpenCL object, with links followed; empty if that cannot be told.
std::string driver_file(const void* object);

/// The files of all libraries that this process has loaded so far.
std::vector<std::string> loaded_libraries();

}  // namespace smallptcl::inline opencl
