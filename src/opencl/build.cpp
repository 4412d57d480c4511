#include "opencl/build.hpp"

#include "opencl/errors.hpp"
#include "util/text.hpp"

namespace smallptcl::inline opencl {
namespace {

/// Turns the status of a call that builds into a log, or into an exception with the log.
std::string outcome(const DeviceContext& device, const cl::Program& program, const char* call,
                    cl_int status) {
  std::string log;
  if (program() != nullptr) log = trim(program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device.device));
  if (status == CL_SUCCESS) return log;
  const bool refused = status == CL_BUILD_PROGRAM_FAILURE || status == CL_COMPILE_PROGRAM_FAILURE ||
                       status == CL_LINK_PROGRAM_FAILURE;
  throw DriverError(refused ? Verdict::build_error : Verdict::api_error,
                    fmt::format("{} gave {}", call, error_name(status)), log);
}

BuiltProgram build_whole(const DeviceContext& device, const cl::Program& program,
                         const std::string& options) {
  const cl_int status =
      clBuildProgram(program(), 1, &device.device(), options.c_str(), nullptr, nullptr);
  return {program, outcome(device, program, "clBuildProgram", status)};
}

BuiltProgram compile_and_link(const DeviceContext& device, const ProgramSource& source) {
  std::vector<cl::Program> objects;
  std::vector<cl_program> handles;
  std::string log;
  for (const std::string& unit : source.units) {
    const cl::Program& object = objects.emplace_back(device.context, made_unique(unit));
    handles.push_back(object());
    const cl_int status = clCompileProgram(object(), 1, &device.device(), source.options.c_str(), 0,
                                           nullptr, nullptr, nullptr, nullptr);
    log += outcome(device, object, "clCompileProgram", status);
  }
  cl_int status = CL_SUCCESS;
  const cl::Program linked(clLinkProgram(device.context(), 1, &device.device(), "",
                                         static_cast<cl_uint>(handles.size()), handles.data(),
                                         nullptr, nullptr, &status));
  return {linked, log + outcome(device, linked, "clLinkProgram", status)};
}

cl::Program created(const DeviceContext& device, const ProgramSource& source) {
  if (!source.spirv) return {device.context, made_unique(source.units.at(0))};
  cl_int status = CL_SUCCESS;
  cl::Program program(
      clCreateProgramWithIL(device.context(), source.module.data(), source.module.size(), &status));
  check_status(status, "clCreateProgramWithIL");
  return program;
}

}  // namespace

BuiltProgram build_program(const DeviceContext& device, const ProgramSource& given) {
  const ProgramSource source = for_device(given, device.info);
  if (source.units.size() > 1) return compile_and_link(device, source);
  BuiltProgram built = build_whole(device, created(device, source), source.options);
  if (source.reload) {
    built.program = load_binary(device, binary_of(built.program), source.options).program;
  }
  return built;
}

std::string binary_of(const cl::Program& program) {
  const std::vector<unsigned char> bytes = program.getInfo<CL_PROGRAM_BINARIES>().at(0);
  // The specification lets a driver answer so.
  if (bytes.empty()) throw DriverError(Verdict::unsupported, "the driver gives no binary");
  return {bytes.begin(), bytes.end()};
}

BuiltProgram load_binary(const DeviceContext& device, const std::string& binary,
                         const std::string& options) {
  const cl::Program::Binaries binaries{{binary.begin(), binary.end()}};
  return build_whole(device, cl::Program(device.context, {device.device}, binaries), options);
}

}  // namespace smallptcl::inline opencl
