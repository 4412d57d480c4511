#include "util/parallel.hpp"

#ifdef __linux__
#include <sched.h>
#endif

#include <algorithm>
#include <cmath>
#include <fstream>
#include <thread>
#include <vector>

namespace smallptcl::inline util {

unsigned usable_cores() {
  unsigned cores = std::thread::hardware_concurrency();
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) cores = CPU_COUNT(&allowed);
  double quota = 0;
  double period = 0;
  if (std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period) {
    cores = std::min(cores, static_cast<unsigned>(std::ceil(quota / period)));
  }
#endif
  return std::max(cores, 1U);
}

void parallel_for(std::size_t count, std::size_t threads,
                  const std::function<void(std::size_t)>& work, std::atomic<bool>* failed) {
  threads = std::min(threads, count);
  std::atomic<std::size_t> next = threads;
  std::atomic<bool> thrown = false;
  std::exception_ptr first_error;
  const auto work_through = [&](std::size_t index) {
    try {
      for (; index < count && !thrown; index = next++) work(index);
    } catch (...) {
      if (!thrown.exchange(true)) first_error = std::current_exception();
      if (failed != nullptr) *failed = true;
    }
  };
  std::vector<std::jthread> others;
  for (std::size_t thread = 1; thread < threads; ++thread)
    others.emplace_back(work_through, thread);
  work_through(0);
  others.clear();
  if (first_error) std::rethrow_exception(first_error);
}

}  // namespace smallptcl::inline util
