#ifdef _WIN32
#include <windows.h>
// windows.h comes first
#include <psapi.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <system_error>

#include "opencl/loader.hpp"
#include "util/environment.hpp"
#include "util/error.hpp"

namespace smallptcl::inline opencl {
namespace {

using GetPlatforms = std::int32_t(std::uint32_t room, void** platforms, std::uint32_t* count);
using GetExtension = void*(const char* name);
constexpr std::int32_t platform_not_found = -1001;

void* entry_in(HMODULE library, const char* name) {
  return library == nullptr ? nullptr : reinterpret_cast<void*>(GetProcAddress(library, name));
}

std::string file_of(HMODULE library) {
  std::array<char, 4 * MAX_PATH> path{};
  return {path.data(), GetModuleFileNameA(library, path.data(), path.size())};
}

void* loader_entry(const char* name) {
  // Beside the program or in the system's folder, and never in the current one.
  static const HMODULE loader =
      LoadLibraryExA("OpenCL.dll", nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
  if (loader == nullptr) {
    throw DriverError(Verdict::unsupported,
                      "there is no OpenCL loader (OpenCL.dll); it comes with a GPU's driver");
  }
  void* const entry = entry_in(loader, name);
  if (entry == nullptr) {
    throw DriverError(Verdict::unsupported, fmt::format("the OpenCL loader has no {}", name));
  }
  return entry;
}

/// Windows' loader cannot be told to leave out the registered drivers, so the one that was chosen
/// is asked for its own platforms.
std::int32_t platforms_of_chosen(std::uint32_t room, void** platforms, std::uint32_t* count) {
  // The loader must have met a platform before it can pass calls on to it.
  std::uint32_t all = 0;
  reinterpret_cast<GetPlatforms*>(loader_entry("clGetPlatformIDs"))(0, nullptr, &all);

  const HMODULE driver = LoadLibraryA(environment_value("SMALLPTCL_WORKER_DRIVER").c_str());
  void* const find = entry_in(driver, "clGetExtensionFunctionAddress");
  void* const list =
      find == nullptr ? nullptr : reinterpret_cast<GetExtension*>(find)("clIcdGetPlatformIDsKHR");
  return list == nullptr ? platform_not_found
                         : reinterpret_cast<GetPlatforms*>(list)(room, platforms, count);
}

}  // namespace

void* opencl_entry(const char* name) {
  const bool chosen = !environment_value("SMALLPTCL_WORKER_DRIVER").empty();
  return chosen && name == std::string_view("clGetPlatformIDs")
             ? reinterpret_cast<void*>(platforms_of_chosen)
             : loader_entry(name);
}

std::string why_not_loadable(const std::string& library) {
  if (LoadLibraryA(library.c_str()) != nullptr) return {};
  return std::system_category().message(static_cast<int>(GetLastError()));
}

std::string driver_file(const void* object) {
  // Under cl_khr_icd, every object begins with a pointer to its driver's table of functions.
  constexpr int get_device_info = 3;
  const char* const* const table = *static_cast<const char* const* const*>(object);
  constexpr DWORD by_address =
      GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT;
  HMODULE library = nullptr;
  return GetModuleHandleExA(by_address, table[get_device_info], &library) ? file_of(library) : "";
}

std::vector<std::string> loaded_libraries() {
  std::vector<HMODULE> libraries(4096);
  DWORD bytes = 0;
  EnumProcessModules(GetCurrentProcess(), libraries.data(), 4096 * sizeof(HMODULE), &bytes);
  libraries.resize(std::min<std::size_t>(bytes / sizeof(HMODULE), libraries.size()));
  std::vector<std::string> files(libraries.size());
  std::ranges::transform(libraries, files.begin(), file_of);
  return files;
}

}  // namespace smallptcl::inline opencl
#endif
