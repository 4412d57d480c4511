#pragma once

#include <atomic>
#include <future>
#include <vector>

namespace smallptcl::inline util {

/// Calls work(0) on this thread and the rest each on its own. If one throws, `failed` tells the
/// others, and the exception is passed on once they have returned.
template <class Work>
void side_by_side(std::size_t count, std::atomic<bool>& failed, Work work) {
  const auto guarded = [&](std::size_t thread) {
    try {
      work(thread);
    } catch (...) {
      failed = true;
      throw;
    }
  };
  std::vector<std::future<void>> others;
  for (std::size_t thread = 1; thread < count; ++thread) {
    others.push_back(std::async(std::launch::async, guarded, thread));
  }
  guarded(0);
  for (std::future<void>& other : others) other.get();
}

}  // namespace smallptcl::inline util
