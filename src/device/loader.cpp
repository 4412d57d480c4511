#include "device/loader.hpp"

#include <dlfcn.h>

#include "core/error.hpp"

namespace smallptcl {

void* opencl_entry(const char* name) {
  static void* const loader = dlopen("libOpenCL.so.1", RTLD_NOW | RTLD_LOCAL);
  if (loader == nullptr) {
    throw DriverError(Verdict::unsupported,
                      "there is no OpenCL loader (libOpenCL.so.1); on Debian and Ubuntu, install "
                      "ocl-icd-libopencl1");
  }
  void* const entry = dlsym(loader, name);
  if (entry == nullptr) {
    throw DriverError(Verdict::unsupported, fmt::format("the OpenCL loader has no {}", name));
  }
  return entry;
}

std::string why_not_loadable(const std::string& library) {
  return dlopen(library.c_str(), RTLD_LAZY | RTLD_LOCAL) == nullptr ? dlerror() : "";
}

}  // namespace smallptcl
