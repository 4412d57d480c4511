#pragma once

#include <string>

namespace smallptcl {

/// The address of an OpenCL function in the ICD loader, which the first call opens. Throws
/// DriverError (unsupported) if the machine has no loader, or the loader lacks the function.
void* opencl_entry(const char* name);

/// Why the system cannot load a library; empty if it can.
std::string why_not_loadable(const std::string& library);

/// The identity, size and time of the library behind an OpenCL object; empty if that cannot be
/// told.
std::string driver_file_stamp(const void* object);

}  // namespace smallptcl
