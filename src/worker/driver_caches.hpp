// Keeps a driver's caches from answering for its compiler.
#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <string>

namespace smallptcl::inline worker {

/// The variables that switch off the caches of the drivers that are known to have one. A unique
/// source (see opencl/build.hpp) gets past the first level of any cache; these also reach the
/// levels that know a kernel by its compiled form, and keep the user's caches free of litter.
inline constexpr std::array<std::array<const char*, 2>, 5> cache_switches{
    {{"POCL_KERNEL_CACHE", "0"},
     {"MESA_SHADER_CACHE_DISABLE", "true"},
     {"CUDA_CACHE_DISABLE", "1"},
     {"NEO_CACHE_PERSISTENT", "0"},
     {"AMD_COMGR_CACHE", "0"}}};

/// Names a worker's ScratchFolder.
inline constexpr const char* scratch_variable = "SMALLPTCL_WORKER_SCRATCH";

/// If set, the worker moves there once its driver is loaded. Some drivers leave a file in the
/// current folder each time that they crash.
inline constexpr const char* move_to_scratch_variable = "SMALLPTCL_WORKER_MOVES";

/// An empty folder that stands in for the user's cache in one worker, and goes with this object.
/// It lies in that cache if it can, since drivers run code from it, which /tmp may not allow.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  /// The variables that leave a worker no cache but this folder. What the user has set stays.
  std::map<std::string, std::string> environment() const;

 private:
  std::filesystem::path path_;
};

}  // namespace smallptcl::inline worker
