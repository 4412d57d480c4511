#ifndef _WIN32
#include "opencl/loader.hpp"

#include <dlfcn.h>
#include <link.h>

#include <filesystem>

#include "util/error.hpp"

namespace smallptcl::inline opencl {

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

std::string driver_file(const void* object) {
  // Under cl_khr_icd, every object begins with a pointer to its driver's table of functions.
  constexpr int get_device_info = 3;
  const void* const* const table = *static_cast<const void* const* const*>(object);
  Dl_info library{};
  if (dladdr(table[get_device_info], &library) == 0) return {};
  std::error_code gone;
  return std::filesystem::canonical(library.dli_fname, gone).string();
}

std::vector<std::string> loaded_libraries() {
  std::vector<std::string> files;
  dl_iterate_phdr(
      [](dl_phdr_info* library, std::size_t, void* list) {
        if (*library->dlpi_name != '\0') {
          static_cast<std::vector<std::string>*>(list)->emplace_back(library->dlpi_name);
        }
        return 0;
      },
      &files);
  return files;
}

}  // namespace smallptcl::inline opencl
#endif
