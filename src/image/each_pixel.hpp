#pragma once

#include <algorithm>
#include <cstddef>

#include "util/parallel.hpp"

namespace smallptcl::inline image {

/// Fewer pixels are not worth a thread.
inline constexpr std::size_t pixels_per_thread = std::size_t{1} << 15;

/// The threads for work that passes over so many pixels.
inline std::size_t threads_for(std::size_t pixels) {
  const std::size_t most = pixels / pixels_per_thread;
  return most < 2 ? 1 : std::min<std::size_t>(most, usable_cores());
}

/// Calls work(pixel) for each of `count` pixels, on several cores if there are enough to share.
template <class Work>
void for_each_pixel(std::size_t count, const Work& work) {
  constexpr std::size_t run = pixels_per_thread;
  parallel_for((count + run - 1) / run, threads_for(count), [&](std::size_t part) {
    const std::size_t end = std::min(count, (part + 1) * run);
    for (std::size_t pixel = part * run; pixel < end; ++pixel) work(pixel);
  });
}

}  // namespace smallptcl::inline image
