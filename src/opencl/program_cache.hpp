#pragma once

#include <filesystem>
#include <functional>

#include "opencl/build.hpp"

namespace smallptcl::inline opencl {

/// $SMALLPTCL_CACHE, or else smallptcl/programs in the user's cache. Empty if there is to be none.
std::filesystem::path program_cache_folder();

/// As build_program(), but keeps the binary on disk and uses it again for the same source, options,
/// device, variables and libraries. An entry that is damaged or refused is rebuilt, and a cache
/// that cannot be written is done without. `before_binary` is called before the driver is asked to
/// give or to take a binary.
BuiltProgram build_cached(
    const DeviceContext& device, const ProgramSource& source,
    const std::function<void()>& before_binary = [] {});

}  // namespace smallptcl::inline opencl
