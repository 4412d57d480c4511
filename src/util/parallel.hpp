#pragma once

#include <atomic>
#include <cstddef>
#include <functional>

namespace smallptcl::inline util {

/// The cores that this process may use.
unsigned usable_cores();

/// Calls work(index) for each index below `count`, on up to `threads` threads, of which this is the
/// first. Thread i begins with index i. Once a call throws, no further one begins and `failed` is
/// set; the exception is passed on when all have returned.
void parallel_for(std::size_t count, std::size_t threads,
                  const std::function<void(std::size_t index)>& work,
                  std::atomic<bool>* failed = nullptr);

}  // namespace smallptcl::inline util
