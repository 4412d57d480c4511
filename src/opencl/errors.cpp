#include "opencl/errors.hpp"

#include <map>

#include "opencl/api.hpp"

namespace smallptcl::inline opencl {

std::string error_name(int code) {
  static const std::map<int, const char*> names{
#include "opencl_errors.inc"
  };
  const auto found = names.find(code);
  return fmt::format("{} ({})", found == names.end() ? "an unknown error" : found->second, code);
}

DriverError api_error(const cl::Error& error) {
  return {Verdict::api_error, fmt::format("{} gave {}", error.what(), error_name(error.err()))};
}

void translate_errors(const std::function<void()>& work) {
  try {
    work();
  } catch (const cl::Error& error) {
    throw api_error(error);
  }
}

}  // namespace smallptcl::inline opencl
