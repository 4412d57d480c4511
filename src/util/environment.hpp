#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace smallptcl::inline util {

/// An environment variable; empty if it is not set.
std::string environment_value(const char* name);

/// All of them, by name.
std::map<std::string, std::string> environment();

/// The same, as they were when this was first called. Child processes get these, since an ICD
/// loader cuts a list such as OPENCL_LAYERS short in place.
const std::map<std::string, std::string>& first_environment();

/// Those that steer OpenCL drivers and their compilers, such as POCL_*. None holds a secret.
std::map<std::string, std::string> driver_variables();

/// Of those, the ones that a reproducer must set: not those that choose a driver or a device, or
/// that name a place on this machine for a cache or a log.
std::map<std::string, std::string> compiler_variables();

/// The folder of this program's in the user's cache; empty if the user has none.
std::filesystem::path user_cache_folder();

/// The bytes that this process may still take, or infinity if the system does not tell.
double free_host_memory();

}  // namespace smallptcl::inline util
