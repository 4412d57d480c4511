#include "stress/worker/cpu_use.hpp"

#include <ctime>
#include <filesystem>
#include <fstream>

namespace smallptcl::inline stress {

CpuUse cpu_use() {
  timespec time{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
  CpuUse use{.running = static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9};
  std::error_code absent;
  for (const auto& thread : std::filesystem::directory_iterator("/proc/self/task", absent)) {
    double running_ns = 0;
    double waiting_ns = 0;
    std::ifstream(thread.path() / "schedstat") >> running_ns >> waiting_ns;
    use.waiting += waiting_ns / 1e9;
  }
  return use;
}

}  // namespace smallptcl::inline stress
