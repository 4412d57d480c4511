#include "worker/blame.hpp"

#ifndef _WIN32
#include <sys/resource.h>
#endif

#include <filesystem>
#include <vector>

#include "util/environment.hpp"

namespace smallptcl::inline worker {
namespace {

namespace fs = std::filesystem;

/// A compiler that fails removes what it had written, so a full disk has a little room again.
constexpr std::uintmax_t least_disk_room = 4 << 20;
[[maybe_unused]] constexpr std::uintmax_t least_address_space = 2U << 30;
constexpr double least_free_memory = 32 << 20;

std::string machine_trouble(const std::string& log) {
  for (const char* words : {"No space left on device", "Disk quota exceeded", "File too large",
                            "File size limit exceeded", "Too many open files",
                            "Cannot allocate memory", "std::bad_alloc", "ERROR: out of memory"}) {
    if (log.find(words) != std::string::npos) return fmt::format("the system said '{}'", words);
  }
#ifndef _WIN32
  rlimit limit{};
  if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur < least_disk_room) {
    return "the limit on a file's size is low";
  }
  if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur < least_address_space) {
    return "the limit on virtual memory is low";
  }
#endif
  std::error_code error;
  std::vector<fs::path> places{fs::temp_directory_path(error), user_cache_folder()};
  for (const auto& [name, value] : driver_variables()) {
    if (name.find("CACHE") != std::string::npos) places.emplace_back(value);
  }
  for (fs::path place : places) {
    if (!place.is_absolute()) continue;
    while (!fs::exists(place, error) && place.has_relative_path()) place = place.parent_path();
    if (fs::space(place, error).available < least_disk_room) {
      return fmt::format("the disk of {} is full", place.string());
    }
  }
  return free_host_memory() < least_free_memory ? "the machine is out of memory" : "";
}

}  // namespace

void blame(Verdict verdict, const std::string& message, const std::string& log) {
  const bool explicable = is_fault(verdict) && verdict != Verdict::fail;
  if (const std::string trouble = explicable ? machine_trouble(log) : ""; !trouble.empty()) {
    throw HostError(fmt::format("{}, so this says nothing of the driver: {}", trouble, message));
  }
  throw DriverError(verdict, message, log);
}

}  // namespace smallptcl::inline worker
