#include "util/environment.hpp"

#ifdef _WIN32
#include <windows.h>
#endif

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <limits>
#include <string_view>

#include "util/text.hpp"

namespace smallptcl::inline util {

std::string environment_value(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

std::map<std::string, std::string> environment() {
  std::map<std::string, std::string> variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const std::size_t equals = text.find('=', 1);
    if (equals != std::string_view::npos) {
      variables.emplace(text.substr(0, equals), text.substr(equals + 1));
    }
  }
  return variables;
}

const std::map<std::string, std::string>& first_environment() {
  static const std::map<std::string, std::string> variables = environment();
  return variables;
}

namespace {

bool matches_any(std::string_view globs, const std::string& name) {
  return std::ranges::any_of(split(globs, ' '),
                             [&](const std::string& glob) { return glob_matches(glob, name); });
}

}  // namespace

std::map<std::string, std::string> driver_variables() {
  constexpr std::string_view steering =
      "OCL_* OPENCL_* CL_* LD_PRELOAD LD_LIBRARY_PATH POCL_* OCLGRIND_* CLVK_* "
      "RUSTICL_* CLOVER_* CLC_* MESA_* *_MESA_DEBUG GALLIUM_* GALLIVM_* LP_* NIR_* ACO_* R600_* "
      "IR3_* ZINK_* AMD_* GPU_* HSA_* ROCR_* CUDA_* __NV_* __GLX_* INTEL_DEBUG IGC_* NEO* "
      "VOLCANO_*";
  std::map<std::string, std::string> variables = environment();
  std::erase_if(variables, [&](const auto& variable) {
    return !matches_any(steering, variable.first) ||
           matches_any(
               "*_key *_key_* *token* *secret* *pass *password* *licen* *credential* *auth* neon* "
               "neovi* neo4j*",
               lower_case(variable.first));
  });
  return variables;
}

std::map<std::string, std::string> compiler_variables() {
  std::map<std::string, std::string> variables = driver_variables();
  std::erase_if(variables, [](const auto& variable) {
    return matches_any(
        "OCL_ICD_* OPENCL_LAYERS OPENCL_VENDOR_PATH LD_* *_VISIBLE_DEVICES *_DIR *_PATH *_HOME "
        "*_ROOT *_LOG *_VERSION",
        variable.first);
  });
  return variables;
}

std::filesystem::path user_cache_folder() {
  namespace fs = std::filesystem;
#ifdef _WIN32
  const fs::path base = environment_value("LOCALAPPDATA");
#else
  fs::path base = environment_value("XDG_CACHE_HOME");
  if (!base.is_absolute()) base = fs::path(environment_value("HOME")) / ".cache";
#endif
  return base.is_absolute() ? base / "smallptcl" : fs::path();
}

double free_host_memory() {
  double free = std::numeric_limits<double>::infinity();
#ifdef _WIN32
  MEMORYSTATUSEX status{sizeof status};
  if (GlobalMemoryStatusEx(&status)) free = static_cast<double>(status.ullAvailPhys);
#else
  std::ifstream meminfo("/proc/meminfo");
  double number = 0;
  for (std::string word; meminfo >> word;) {
    if (word == "MemAvailable:" && meminfo >> number) free = number * 1024;
  }
  // A container's limit does not show there.
  if (std::ifstream("/sys/fs/cgroup/memory.max") >> number) free = std::min(free, number);
#endif
  return free;
}

}  // namespace smallptcl::inline util
