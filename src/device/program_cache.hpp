#pragma once

#include "device/build.hpp"

namespace smallptcl {

/// As build_program(), but keeps the binary on disk and uses it again for the same source,
/// options, device and driver. An entry that is damaged or refused is rebuilt, and a cache that
/// cannot be written is done without.
///
/// The folder is $SMALLPTCL_CACHE ("off" for none), or else smallptcl/programs in the user's cache.
BuiltProgram build_cached(const DeviceContext& device, const ProgramSource& source);

}  // namespace smallptcl
