#pragma once

#include <string>

#include "opencl/context.hpp"
#include "opencl/program_source.hpp"

namespace smallptcl::inline opencl {

struct BuiltProgram {
  cl::Program program;
  std::string log;
};

/// Always compiles: each unit gains an empty function of a new name, so no cache of the driver's
/// knows it. Throws DriverError (build-error, with the log) if the driver refuses.
BuiltProgram build_program(const DeviceContext& device, const ProgramSource& given);

/// The driver's own form of a built program, which is PTX on NVIDIA.
std::string binary_of(const cl::Program& program);

/// The reverse of binary_of(). Throws as build_program() does.
BuiltProgram load_binary(const DeviceContext& device, const std::string& binary,
                         const std::string& options);

}  // namespace smallptcl::inline opencl
