#include "worker/driver_caches.hpp"

#include <random>

#include "util/environment.hpp"
#include "util/error.hpp"

namespace smallptcl::inline worker {

namespace fs = std::filesystem;

ScratchFolder::ScratchFolder() {
  const fs::path cache = user_cache_folder();
  if (cache.empty()) return;
  std::random_device random;
  path_ = cache / "workers" / fmt::format("{:08x}{:08x}", random(), random());
  std::error_code error;
  if (!fs::create_directories(path_, error)) path_.clear();
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  if (!path_.empty()) fs::remove_all(path_, ignored);
}

std::map<std::string, std::string> ScratchFolder::environment() const {
  std::map<std::string, std::string> changes;
  for (const auto& [name, value] : cache_switches) {
    if (environment_value(name).empty()) changes[name] = value;
  }
  if (!path_.empty()) changes["XDG_CACHE_HOME"] = changes[scratch_variable] = path_.string();
  return changes;
}

}  // namespace smallptcl::inline worker
