#include "worker/blame.hpp"

#ifndef _WIN32
#include <sys/resource.h>
#endif

#include <algorithm>
#include <filesystem>
#include <vector>

#include "util/environment.hpp"

namespace smallptcl::inline worker {
namespace {

namespace fs = std::filesystem;

/// A compiler that fails removes what it had written, so a full disk has a little room again.
constexpr std::uintmax_t least_disk_room = 4 << 20;

double memory_for_a_worker() {
  double bytes = free_host_memory();
#ifndef _WIN32
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) == 0)
      bytes = std::min(bytes, static_cast<double>(limit.rlim_cur));
  }
#endif
  return bytes;
}

std::string machine_trouble(const std::string& log) {
  for (const char* words : {
           "No space left on device",
           "Disk quota exceeded",
           "File too large",
           "File size limit exceeded",
           "Too many open files",
       }) {
    if (log.find(words) != std::string::npos) return fmt::format("the system said '{}'", words);
  }
#ifndef _WIN32
  rlimit limit{};
  if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur < least_disk_room) {
    return "the limit on a file's size is low";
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
  // With memory to spare, it is the driver that has asked for too much.
  const bool refused = log.find("bad_alloc") != std::string::npos ||
                       log.find("of memory") != std::string::npos ||
                       log.find("allocate memory") != std::string::npos;
  return memory_for_a_worker() < (refused ? 0x1p31 : 0x1p29) ? "memory is short" : "";
}

}  // namespace

void blame(Verdict verdict, const std::string& message, const std::string& log) {
  const bool explicable = is_fault(verdict) && verdict != Verdict::fail;
  if (const std::string trouble = explicable ? machine_trouble(message + log) : "";
      !trouble.empty()) {
    throw HostError(fmt::format("{}, so this says nothing of the driver: {}", trouble, message));
  }
  throw DriverError(verdict, message, log);
}

}  // namespace smallptcl::inline worker
