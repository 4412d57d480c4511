#include "viewer/pacer.hpp"

#include <algorithm>
#include <cmath>

#include "util/limits.hpp"

namespace smallptcl::inline viewer {
namespace {

std::uint32_t from_one_to(double value, std::uint32_t most) {
  return static_cast<std::uint32_t>(std::clamp<double>(value, 1, most));
}

}  // namespace

void Pacer::record(std::uint64_t paths, double seconds) {
  // A quick step says little: it may have met only sky.
  paths_per_second_ = std::min(static_cast<double>(paths) / seconds, paths_per_second_ * 16);
}

std::uint32_t Pacer::coarseness(const Region& image) const {
  // With fewer, a scene that finds its lights by chance is a scatter of dots.
  constexpr double samples = 16;
  const double share =
      samples * static_cast<double>(image.pixels()) / (paths_per_second_ * frame_seconds);
  // Some shapes must stay in sight, however slow the device.
  return from_one_to(std::ceil(std::sqrt(share)), std::max(image.width / 32, 1U));
}

std::uint32_t Pacer::samples(const Region& image, double seconds) const {
  return from_one_to(paths_per_second_ * seconds / static_cast<double>(image.pixels()),
                     max_samples);
}

std::uint32_t Pacer::rows(const Batch& rest, double seconds) const {
  const double share = paths_per_second_ * seconds / static_cast<double>(rest.paths());
  // A sliver left over would keep few of the device's units busy.
  return share > 0.7 ? rest.region.height
                     : from_one_to(share * rest.region.height, rest.region.height);
}

}  // namespace smallptcl::inline viewer
