#include "opencl/context.hpp"

#include <cstdio>
#include <utility>

#include "opencl/inventory.hpp"

namespace smallptcl::inline opencl {
namespace {

/// A worker's output becomes the log of whatever goes wrong in it.
void CL_CALLBACK print_report(const char* report, const void*, std::size_t, void*) {
  std::fprintf(stderr, "%s\n", report);
}

}  // namespace

DeviceContext::DeviceContext(cl::Device chosen, const cl_context_properties* properties)
    : device(std::move(chosen)),
      info(describe(device)),
      context(device, properties, print_report) {}

}  // namespace smallptcl::inline opencl
