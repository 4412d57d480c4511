#include "worker/driver_caches.hpp"

#include <random>

#include "util/environment.hpp"
#include "util/error.hpp"

namespace smallptcl::inline worker {

namespace fs = std::filesystem;

ScratchFolder::ScratchFolder() {
  std::random_device random;
  const std::string name = fmt::format("smallptcl-{:08x}{:08x}", random(), random());
  std::error_code error;
  for (const fs::path& place : {user_cache_folder() / "workers", fs::temp_directory_path(error)}) {
    path_ = place / name;
    if (!path_.is_absolute() || !fs::create_directories(path_, error)) continue;
    fs::permissions(path_, fs::perms::owner_all, error);
    return;
  }
  throw HostError(
      "a worker's folder can be made neither in the user's cache nor for temporary files");
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

std::map<std::string, std::string> ScratchFolder::environment() const {
  std::map<std::string, std::string> changes;
  for (const auto& [name, value] : cache_switches) {
    if (environment_value(name).empty()) changes[name] = value;
  }
  changes["XDG_CACHE_HOME"] = changes[scratch_variable] = path_.string();
  return changes;
}

}  // namespace smallptcl::inline worker
